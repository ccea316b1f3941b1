#include "core/ide/odds/annotations.hpp"

#include <algorithm>
#include <cmath>

#include "core/odds/choice.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

// A difference that the hint's own rounding would hide is none.
bool differs(std::optional<double> written, double probability) {
  return !written || *written > 100 ||
         (std::abs(*written - 100 * probability) > negligible_weight &&
          format_percent(*written / 100) != format_percent(probability));
}

void add_hints(const Choice& choice, const StartingDraw& start, const StoryView& story, Range range,
               std::vector<InlayHint>& hints) {
  const std::vector<double> odds =
      start.can_change ? story.first_draw(choice) : resolve_draw(start.stakes).probabilities;
  for (std::size_t i = 0; i < odds.size(); ++i) {
    const OptionHead& head = choice.options[i];
    if (head.weight && range.touches(head.weight->range().end) && differs(head.stake().weight, odds[i])) {
      hints.push_back({head.weight->range().end,
                       "→ " + (start.can_change ? story.first_draw_figure(head, odds[i]) : format_percent(odds[i]))});
    }
  }
}

}  // namespace

std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, Range range, const WhatIf& what_if,
                                   const std::function<std::optional<SolvedStory>()>& solve) {
  StoryView story;
  std::vector<InlayHint> hints;
  const auto first = snapshot.chunks.at_offset(range.begin);
  for (auto cursor = first; !cursor.at_end() && (*cursor).offset <= range.end; ++cursor) {
    for (const NodeRef node : (*cursor).nodes()) {
      if (!node.is(Kind::list) || (node.has(Flag::continued) && cursor.index() != first.index())) {
        continue;
      }
      const Choice choice(options_of(snapshot, node));
      const StartingDraw start(choice, snapshot, what_if);
      if (start.needs_solving() && solve && !story.solved) {
        story.solved = solve();
      }
      if (choice.is_random && start.is_known) {
        add_hints(choice, start, story, range, hints);
      }
    }
  }
  std::ranges::sort(hints, {}, &InlayHint::offset);
  return hints;
}

std::vector<SceneLens> scene_lenses(const Snapshot& snapshot, const SolvedStory& solved) {
  std::string suffix = snapshot.config.editor->start && !solved.flow().is_joined() ? " · this script alone" : "";
  suffix += solved.index->what_if == WhatIf{} ? "" : " · what-if";
  std::vector<SceneLens> lenses;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.blocks()) {
      if (const auto scene = node.is(Kind::heading) ? solved.index->scene_at(node) : std::nullopt) {
        const StoryOdds& odds = *solved.odds;
        const Scene& steps = solved.flow().scenes[*scene];
        std::string title = "reached in " + solved.figure(odds.scenes[*scene], odds.footing(steps.start)) + " of runs";
        if (const EndingOdds* ending = solved.ending_in(*scene)) {
          title += " · ends here " + solved.figure(ending->probability, odds.footing(*steps.ending));
        }
        lenses.push_back({node.range(), title.append(suffix)});
      }
    }
  }
  return lenses;
}

}  // namespace dlg
