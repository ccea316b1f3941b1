#include "core/fix/foreign/conversion.hpp"

#include <algorithm>
#include <map>

#include "core/check/script.hpp"
#include "core/fix/foreign/rewriter.hpp"
#include "core/fix/writing/margins.hpp"

namespace dlg {
namespace {

using Passage = std::span<const ForeignParagraph>;

// Of the notations that are well formed.
std::vector<Range> notations_in(Passage passage) {
  std::vector<Range> ranges;
  const auto add = [&](const auto& notations) {
    for (const auto& notation : notations) {
      if (!notation.fault) {
        ranges.push_back(notation.range);
      }
    }
  };
  for (const ForeignParagraph& paragraph : passage) {
    add(paragraph.draws);
    add(paragraph.tags);
  }
  return ranges;
}

// An if block can stand in for a condition only where that covers the whole paragraph.
bool has_partial_condition(const ForeignParagraph& paragraph) {
  return has_guarded_tag(paragraph) && paragraph.lines.front().line != paragraph.lines.back().line;
}

bool share_menu(const Snapshot& snapshot, const ForeignParagraph& first, const ForeignParagraph& second) {
  const auto ends_first = [&](const ActionTag& tag) { return !tag.fault && tag.whole.end == first.range.end; };
  const bool is_governed = !first.draws.empty() && first.draws.back().whole.end == first.range.end;
  return std::ranges::any_of(first.tags, ends_first) && !is_governed && !has_guarded_tag(first) &&
         !has_guarded_tag(second) && !second.tags.empty() && !second.tags[0].fault &&
         second.tags[0].whole.begin == second.range.begin && is_gap(snapshot, {first.range.end, second.range.begin}) &&
         margin_at(snapshot, first.range.begin) == margin_at(snapshot, second.range.begin);
}

std::vector<Passage> passages_of(const Snapshot& snapshot, Passage paragraphs) {
  std::vector<Passage> passages;
  for (std::size_t i = 0; i < paragraphs.size(); ++i) {
    if (i > 0 && share_menu(snapshot, paragraphs[i - 1], paragraphs[i])) {
      passages.back() = {passages.back().data(), passages.back().size() + 1};
    } else {
      passages.push_back(paragraphs.subspan(i, 1));
    }
  }
  std::erase_if(passages, [](Passage passage) {
    return notations_in(passage).empty() || std::ranges::any_of(passage, has_partial_condition);
  });
  return passages;
}

std::map<Rule, std::size_t> codes_in(const Script& script) {
  std::map<Rule, std::size_t> counts;
  for (const Diagnostic& found : script.diagnostics()) {
    counts[found.rule] += info(found.rule).origin == Origin::compiler ? 1 : 0;
  }
  return counts;
}

// Tries each edit, from the last, and returns the numbers of those that add a finding.
std::vector<std::size_t> harmful_edits(const Snapshot& snapshot, const std::vector<TextEdit>& edits) {
  const std::string text = snapshot.text();
  Script script(text, snapshot.config);
  std::map<Rule, std::size_t> before = codes_in(script);
  const auto adds_finding = [&](const Script& changed) {
    return std::ranges::any_of(codes_in(changed),
                               [&](const auto& entry) { return entry.second > before[entry.first]; });
  };
  std::vector<std::size_t> harmful;
  if (!adds_finding(Script(apply_edits(text, edits), snapshot.config))) {
    return harmful;
  }
  for (std::size_t i = edits.size(); i-- > 0;) {
    script.edit(edits[i].range, edits[i].text);
    if (adds_finding(script)) {
      script.edit(Range{0, length(edits[i].text)} + edits[i].range.begin, slice(text, edits[i].range));
      harmful.push_back(i);
    }
  }
  return harmful;
}

std::string needs_note(const std::vector<std::string>& needs) {
  constexpr std::size_t most_named = 8;
  std::string note;
  for (std::size_t i = 0; i < std::min(needs.size(), most_named); ++i) {
    note.append(i == 0 ? "; the game must provide " : ", ").append(needs[i]);
  }
  return needs.size() > most_named
             ? note + " and " + std::to_string(needs.size() - most_named) + " more in dialogue-lsp.toml"
             : note;
}

// Leaves out the passages that cannot be converted without harm.
std::optional<Fix> convert(const FixContext& context, Passage all, std::vector<Passage> passages,
                           const std::string& title) {
  while (!passages.empty()) {
    NewEntries entries(context, all);
    Rewriter rewriter(context, entries);
    Fix fix;
    for (const Passage passage : passages) {
      fix.edits.push_back(rewriter.rewrite(passage));
    }
    const std::vector<std::size_t> harmful = harmful_edits(context.snapshot, fix.edits);
    if (harmful.empty()) {
      fix.title = title + (rewriter.plays_once() ? " (an option plays once where no heading can stand)" : "") +
                  needs_note(entries.needs());
      return entries.write(fix) ? std::optional(std::move(fix)) : std::nullopt;
    }
    for (const std::size_t index : harmful) {
      passages.erase(passages.begin() + index);
    }
  }
  return std::nullopt;
}

}  // namespace

void fix_foreign_notation(FixSite& site) {
  std::vector<ForeignParagraph> all;
  for (const ChunkRef chunk : site.snapshot.chunks) {
    std::ranges::move(foreign_paragraphs(chunk), std::back_inserter(all));
  }
  const std::vector<Passage> passages = passages_of(site.snapshot, all);
  const auto own = std::ranges::find_if(
      passages, [&](Passage passage) { return std::ranges::count(notations_in(passage), site.range) > 0; });
  if (own == passages.end()) {
    return;
  }
  const bool is_draw = std::ranges::count(own->front().draws, site.range, &Randomize::range) > 0;
  site.add(convert(site.context, all, {*own}, is_draw ? "Convert to a random choice" : "Convert to a menu"));
  if (passages.size() > 1) {
    site.add(convert(site.context, all, passages, "Convert the whole document to DialogueDown"));
  }
}

}  // namespace dlg
