#include "core/ide/inlay_hints.hpp"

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

void add_hints(const Choice& choice, Range range, std::vector<InlayHint>& hints) {
  if (!choice.is_random || choice.has_dynamic_weight) {
    return;
  }
  const std::vector<Stake> stakes = choice.stakes();
  const Draw draw = resolve_draw(stakes);
  for (std::size_t i = 0; i < stakes.size(); ++i) {
    const std::optional<NodeRef>& weight = choice.options[i].weight;
    if (!weight || !range.touches(weight->range().end)) {
      continue;
    }
    if (differs(stakes[i].weight, draw.probabilities[i])) {
      hints.push_back({weight->range().end, "→ " + format_percent(draw.probabilities[i])});
    }
  }
}

}  // namespace

std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, Range range) {
  std::vector<InlayHint> hints;
  const auto first = snapshot.chunks.at_offset(range.begin);
  for (auto cursor = first; !cursor.at_end() && (*cursor).offset <= range.end; ++cursor) {
    for (const NodeRef node : (*cursor).nodes()) {
      if (node.is(Kind::list) && (!node.has(Flag::continued) || cursor.index() == first.index())) {
        add_hints(Choice(options_of(snapshot, node)), range, hints);
      }
    }
  }
  std::ranges::sort(hints, {}, &InlayHint::offset);
  return hints;
}

}  // namespace dlg
