#include "core/odds/routes.hpp"

namespace dlg {

Skipping skipping_of(const Flow& flow, const Step& step) {
  Skipping skipping = Skipping::possible;
  for (const Arm& arm : flow.arms_of(step)) {
    if (arm.condition || arm.weight == 0.0) {
      continue;
    }
    if (!arm.weight_key) {
      return Skipping::never;
    }
    skipping = Skipping::unlikely;
  }
  return skipping;
}

std::vector<bool> reachable_from(const Flow& flow, std::vector<StepId> starts) {
  std::vector<bool> reached(flow.steps.size());
  while (!starts.empty()) {
    const StepId id = starts.back();
    starts.pop_back();
    if (!reached[id]) {
      reached[id] = true;
      for_each_route(flow, flow.steps[id], Skipping::unlikely, [&](StepId next) { starts.push_back(next); });
    }
  }
  return reached;
}

}  // namespace dlg
