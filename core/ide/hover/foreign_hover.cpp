#include <algorithm>
#include <array>

#include "core/foreign/readers.hpp"
#include "core/ide/hover/rule_wording.hpp"
#include "core/ide/hover/subjects.hpp"
#include "core/odds/draw.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

using GroupKind = RandomGroup::Kind;

constexpr std::size_t most_groups = 12;
constexpr std::size_t most_losses_shown = 3;
constexpr std::size_t line_width = 28;

// A case: its title, and the groups that are lost in it.
using Pool = std::pair<std::string, std::vector<std::size_t>>;

std::vector<Pool> pools_of(const Randomize& draw) {
  std::vector<std::size_t> losable;
  for (std::size_t i = 0; i < draw.groups.size(); ++i) {
    if (draw.groups[i].kind == GroupKind::lose && draw.groups[i].weight > 0) {
      losable.push_back(i);
    }
  }
  std::vector<Pool> pools{{"First visit", {}}};
  for (std::size_t i = 0; i < std::min(losable.size(), most_losses_shown); ++i) {
    pools.push_back({std::to_string(losable[i] + 1) + " lost", {losable[i]}});
  }
  if (losable.size() > 1) {
    pools.emplace_back(draw.can_run_out() ? "All lost" : "All that can be lost", losable);
  }
  return pools;
}

std::vector<std::string> odds_in(const Randomize& draw, const std::vector<std::size_t>& lost) {
  std::vector<Stake> stakes(draw.groups.size());
  for (std::size_t i = 0; i < stakes.size(); ++i) {
    stakes[i] = {draw.groups[i].weight, !std::ranges::binary_search(lost, i)};
  }
  if (!resolve_draw(stakes).can_draw()) {
    if (draw.after() == nullptr) {
      return odds_in(draw, {});
    }
    stakes[draw.after() - draw.groups.data()].weight = 100;
  }
  const Draw odds = resolve_draw(stakes);
  std::vector<std::string> cells(std::min(stakes.size(), most_groups));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = stakes[i].is_open ? format_percent(odds.probabilities[i]) : "–";
  }
  return cells;
}

void describe_draw(const ForeignParagraph& paragraph, const Randomize& draw, Markup& markup) {
  constexpr std::array<const char*, 3> kinds{"keep", "lose", "after"};
  std::vector<Markup::Column> columns{{"Group"}, {"Then"}};
  std::vector<Markup::Row> rows;
  for (const RandomGroup& group : std::span(draw.groups).first(std::min(draw.groups.size(), most_groups))) {
    const std::string words =
        group.lines.empty() ? "(nothing)" : shorten(source_of(paragraph, group.lines.front()), line_width);
    rows.push_back(
        {markup.words(std::to_string(rows.size() + 1) + ": " + words), kinds.at(static_cast<std::size_t>(group.kind))});
  }
  const std::vector<Pool> pools = pools_of(draw);
  for (const auto& [title, lost] : pools) {
    columns.push_back({title, Markup::Align::right});
    const std::vector<std::string> cells = odds_in(draw, lost);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i].push_back(markup.words(cells[i]));
    }
  }
  if (draw.groups.size() > most_groups) {
    rows.emplace_back(columns.size())[0] = "… " + format_count(draw.groups.size() - most_groups) + " more";
  }
  markup.table(columns, rows);
  if (pools.size() > 1) {
    markup.paragraph(std::string("A group marked lose leaves the pool once it is drawn.") +
                     (!draw.can_run_out()       ? ""
                      : draw.after() != nullptr ? " When all are lost, the after group plays every time."
                                                : " When all are lost, the pool refills."));
  }
  if (draw.after() != nullptr && !draw.can_run_out()) {
    markup.paragraph("The after group never plays, because some groups are kept.");
  }
}

void describe_tag(const ActionTag& tag, Markup& markup) {
  markup.paragraph("The reader can press " + markup.bold(excerpt(tag.label)) +
                   (tag.is_reveal                         ? " to show the hidden text."
                    : tag.syntax.repeat == Repeat::always ? ", again and again."
                                                          : "."));
  markup.paragraph(command_in_words(tag.syntax, markup));
}

template <typename Notation, typename Describe>
std::optional<Range> describe_any(const std::vector<Notation>& notations, Offset offset, const char* name,
                                  Markup& markup, const Describe& describe) {
  const auto found =
      std::ranges::find_if(notations, [&](const Notation& notation) { return notation.range.contains(offset); });
  if (found == notations.end()) {
    return std::nullopt;
  }
  markup.paragraph(markup.bold(name) + (found->fault ? ", malformed: " + markup.words(*found->fault) + "." : ""));
  if (!found->fault) {
    describe(*found);
  }
  markup.paragraph(std::string("DialogueDown reads this out as speech. ") +
                   (found->fault ? "Once it is mended, a" : "A") + " quick fix converts it.");
  return found->range;
}

}  // namespace

std::optional<Range> describe_foreign_notation(const Snapshot& snapshot, Offset offset, Markup& markup) {
  for (const ForeignParagraph& paragraph : foreign_paragraphs(*snapshot.chunks.at_offset(offset))) {
    if (const auto range = describe_any(paragraph.draws, offset, "Hypstory's randomize line", markup,
                                        [&](const Randomize& draw) { describe_draw(paragraph, draw, markup); })) {
      return range;
    }
    if (const auto range = describe_any(paragraph.tags, offset, "CHYOA's tag", markup,
                                        [&](const ActionTag& tag) { describe_tag(tag, markup); })) {
      return range;
    }
  }
  return std::nullopt;
}

}  // namespace dlg
