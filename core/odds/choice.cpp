#include "core/odds/choice.hpp"

#include <algorithm>

#include "core/syntax/grammar.hpp"

namespace dlg {

OptionHead::OptionHead(NodeRef node) : option(node) {
  for (const NodeRef child : node.children()) {
    if (!child.is(Kind::guard) && !child.is(Kind::weight)) {
      break;
    }
    (child.is(Kind::guard) ? guard : weight) = child;
  }
}

WeightKind OptionHead::kind() const {
  const WeightKind written = weight ? weight->variant<WeightKind>() : WeightKind::automatic;
  return written == WeightKind::invalid ? WeightKind::automatic : written;
}

Stake OptionHead::stake() const { return {kind() == WeightKind::number ? read_number(weight->value()) : std::nullopt}; }

Choice::Choice(const std::vector<NodeRef>& nodes) : options(nodes.begin(), nodes.end()) {
  for (const OptionHead& head : options) {
    is_random = is_random || head.weight;
    has_condition = has_condition || head.guard;
    has_dynamic_weight = has_dynamic_weight || head.is_dynamic();
  }
}

std::vector<Stake> Choice::stakes() const {
  std::vector<Stake> all(options.size());
  std::ranges::transform(options, all.begin(), &OptionHead::stake);
  return all;
}

std::size_t Choice::index_of(NodeRef option) const {
  return std::ranges::find(options, option, &OptionHead::option) - options.begin();
}

}  // namespace dlg
