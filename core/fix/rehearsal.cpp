#include "core/fix/rehearsal.hpp"

#include <algorithm>
#include <map>

#include "core/project/source_file.hpp"
#include "core/syntax/grammar.hpp"

namespace dlg {
namespace {

// It ends every excerpt, so that a fence or a comment that an edit leaves open shows by swallowing it.
constexpr std::string_view last_paragraph = "End.";

bool is_closed(const Script& part) {
  const ChunkTree& chunks = part.snapshot().chunks;
  return (*chunks.at(chunks.size() - 1)).chunk->text() == last_paragraph;
}

// Lines after which a chunk reads as it does in its script.
std::string lead_in(ChunkRef chunk) {
  std::string lines = chunk.offset > 0 ? "\n" : "";
  std::string margin;
  for (std::size_t depth = 0; depth < chunk.chunk->continued_depth() && chunk.node(depth).is(Kind::quote); ++depth) {
    const auto add = [&](std::string_view paragraph) {
      lines.append(margin).append(paragraph).append("\n").append(margin).append("\n");
    };
    margin += "> ";
    const auto state = chunk.node(depth).variant<QuoteState>();
    add(state == QuoteState::undecided ? "" : state == QuoteState::wrapper ? "Words." : "`if` `Key?`");
    add(state == QuoteState::after_else ? "`else`" : "");
  }
  return lines;
}

// Stands in for the definitions, wherever they are, that give a chunk's links their targets.
std::string definitions_for(ChunkRef chunk) {
  std::string lines;
  for (const NodeRef node : chunk.nodes()) {
    std::string_view source = node.source();
    if ((node.is(Kind::link) || node.is(Kind::image)) && source.ends_with(']')) {
      source.remove_suffix(source.ends_with("[]") ? 2 : 0);
      lines.append(source.substr(source.rfind('['))).append(": <").append(node.value()).append(">\n");
    }
  }
  return lines;
}

bool is_answered_elsewhere(const Script& part, const Diagnostic& found, const ScriptIndex& whole) {
  if (found.rule != Rule::unknown_scene && found.rule != Rule::nameless_id) {
    return false;
  }
  return std::ranges::any_of(part.snapshot().path_at(found.range.begin), [&](NodeRef node) {
    if (node.is(Kind::prefix)) {
      const auto* member =
          whole.speakers().cast().binding(identity_in(node), {std::numeric_limits<Label>::max()}).member;
      return member != nullptr && member->identity.name;
    }
    return node.is(Kind::jump) && whole.scenes().find(split_target(node.value()).anchor);
  });
}

std::map<Rule, std::size_t> tally(const Script& part, const ScriptIndex* whole) {
  std::map<Rule, std::size_t> counts;
  for (const Diagnostic& found : part.diagnostics()) {
    counts[found.rule] += whole != nullptr && is_answered_elsewhere(part, found, *whole) ? 0 : 1;
  }
  return counts;
}

// Whether `one` has a scene that `other` lacks and that the table names.
bool has_own_scene_among(const Script& one, const Script& other, const NameTable& table) {
  return std::ranges::any_of(one.index().scenes().headings(), [&](const auto& scene) {
    return !other.index().scenes().find(scene.first) && table.contains(scene.first);
  });
}

}  // namespace

struct Rehearsal::Excerpt {
  Excerpt(const Snapshot& snapshot, std::span<const TextEdit> edits, Range range, Reach reach) {
    range = {std::min(range.begin, edits.front().range.begin), std::max(range.end, edits.back().range.end)};
    range = reach == Reach::script ? Range{0, snapshot.size()} : range;
    const ChunkTree& chunks = snapshot.chunks;
    const auto continues = [&](std::size_t index) {
      return reach == Reach::block && index < chunks.size() && (*chunks.at(index)).chunk->continued_depth() > 0;
    };
    std::size_t first = chunks.at_offset(range.begin).index();
    std::size_t last = chunks.at_offset(range.end).index();
    while (continues(first)) {
      --first;
    }
    while (continues(last + 1)) {
      ++last;
    }
    // An edited block can join the one before, or take in the next and so meet the one after that.
    first -= first > 0 ? 1 : 0;
    last = std::min(last + 2, chunks.size() - 1);
    range = {(*chunks.at(first)).offset, (*chunks.at(last)).range().end};
    std::string definitions = "\n\n";
    for (auto cursor = chunks.at(first); !cursor.at_end() && cursor.index() <= last; ++cursor) {
      definitions += definitions_for(*cursor);
    }
    const std::string lead = lead_in(*chunks.at(first));
    before = lead + snapshot.text(range);
    std::vector<TextEdit> moved(edits.begin(), edits.end());
    for (TextEdit& edit : moved) {
      edit.range = edit.range - range.begin + length(lead);
    }
    definitions.append("\n").append(last_paragraph);
    after = apply_edits(before, moved) + definitions;
    before += definitions;
  }

  std::string before;
  std::string after;
};

Rehearsal::Rehearsal(const Snapshot& snapshot, std::span<const TextEdit> edits, Range also, Reach reach)
    : Rehearsal(Excerpt(snapshot, edits, also, reach), snapshot.config) {}

Rehearsal::Rehearsal(const Excerpt& excerpt, const Config& config)
    : before_(excerpt.before, config), after_(excerpt.after, config) {}

bool Rehearsal::adds_errors(const ScriptIndex* whole) const {
  if (is_closed(before_) != is_closed(after_)) {
    return true;
  }
  if (whole != nullptr && (has_own_scene_among(before_, after_, whole->scenes().jumps()) ||
                           has_own_scene_among(after_, before_, whole->scenes().headings()))) {
    return true;
  }
  // Whether a new pair of name and id binds depends on every prefix before it, so one is trusted only if it is known.
  if (whole != nullptr && std::ranges::any_of(after_.index().speakers().with_ids(), [&](const auto& entry) {
        return entry.first.name && !whole->speakers().with_ids().contains(entry.first);
      })) {
    return true;
  }
  std::map<Rule, std::size_t> before = tally(before_, whole);
  return std::ranges::any_of(tally(after_, whole), [&](const auto& entry) {
    return info(entry.first).severity == Severity::error && entry.second > before[entry.first];
  });
}

bool Rehearsal::lessens(Rule rule, const ScriptIndex* whole) const {
  return tally(after_, whole)[rule] < tally(before_, whole)[rule];
}

bool Rehearsal::keeps_blocks() const {
  const auto shape = [](const Snapshot& part) { return block_shape(part, {0, part.size()}); };
  return shape(before_.snapshot()) == shape(after_.snapshot());
}

std::string block_shape(const Snapshot& snapshot, Range range) {
  std::string shape;
  for (auto cursor = snapshot.chunks.at_offset(range.begin); !cursor.at_end() && (*cursor).offset < range.end;
       ++cursor) {
    for (const NodeRef node : (*cursor).nodes()) {
      if (node.kind() > Kind::line || node.is(Kind::heading) || node.has(Flag::continued) ||
          !range.contains(node.range().begin)) {
        continue;
      }
      shape += static_cast<char>('a' + static_cast<int>(node.kind()));
      shape += node.child(Kind::guard) ? "?" : "";
      if (node.is(Kind::option)) {
        shape += std::to_string(std::ranges::count(node.descendants(), Kind::line, &NodeRef::kind));
      }
    }
  }
  return shape;
}

}  // namespace dlg
