#include "tests/core/support/flow_shape.hpp"

#include <algorithm>
#include <map>

#include "core/odds/flow.hpp"
#include "core/text/numbers.hpp"

using namespace dlg;

namespace {

bool is_transparent(const Step& step) {
  return step.kind == StepKind::heading || step.kind == StepKind::jump || step.kind == StepKind::detour ||
         (step.kind == StepKind::line && step.node.has(Flag::control) && commands_of(step.node).empty());
}

std::size_t number_of(std::vector<std::uint32_t>& met, std::uint32_t id) {
  if (std::ranges::find(met, id) == met.end()) {
    met.push_back(id);
  }
  return std::ranges::find(met, id) - met.begin();
}

}  // namespace

std::string flow_shape(const Snapshot& snapshot) {
  const Flow flow = flow_of(snapshot);
  std::vector<StepId> steps;
  std::vector<KeyId> keys;
  const auto route = [&](StepId id) {
    for (std::size_t hops = 0; is_transparent(flow.steps[id]); id = flow.steps[id].next) {
      if (++hops > flow.steps.size()) {
        return std::string(" >loop");
      }
    }
    return flow.steps[id].kind == StepKind::ending ? " >end" : " >" + std::to_string(number_of(steps, id));
  };
  std::string shape = route(0);
  for (std::size_t i = 0; i < steps.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows as we go
    const Step& step = flow.steps[steps[i]];
    shape += step.kind == StepKind::line   ? "\nline " + std::to_string(commands_of(step.node).size())
             : step.kind == StepKind::menu ? "\nmenu"
             : step.kind == StepKind::draw ? "\ndraw"
                                           : "\nif";
    std::vector<Stake> stakes;
    for (const Arm& arm : flow.arms_of(step)) {
      stakes.push_back({arm.weight});
    }
    const Draw draw = resolve_draw(stakes);
    bool can_skip = true;
    for (std::size_t j = 0; j < stakes.size(); ++j) {
      const Arm& arm = flow.arms_of(step)[j];
      shape += arm.condition ? " k" + std::to_string(number_of(keys, *arm.condition)) + "?" : "";
      shape += arm.weight_key ? " k" + std::to_string(number_of(keys, *arm.weight_key)) + "%" : "";
      shape += step.kind == StepKind::draw ? " " + format_number(draw.probabilities[j], 4) : "";
      shape += route(arm.target);
      can_skip = can_skip && (arm.condition || arm.weight_key || arm.weight == 0.0);
    }
    shape += can_skip ? route(step.next) : "";
  }
  return shape;
}
