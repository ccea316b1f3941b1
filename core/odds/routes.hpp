#pragma once

// Where play can go from a step if every condition may be true or false, whatever the game's state.

#include <vector>

#include "core/odds/flow.hpp"
#include "core/odds/graph.hpp"

namespace dlg {

// Whether it can happen that none of a step's arms is taken. A draw by dynamic weights alone is `unlikely` to fail.
enum class Skipping { never, unlikely, possible };
Skipping skipping_of(const Flow& flow, const Step& step);

// The way past the arms is left out unless skipping them is at least as likely as `least`.
template <typename Visit>
void for_each_route(const Flow& flow, const Step& step, Skipping least, const Visit& visit) {
  for (const Arm& arm : flow.arms_of(step)) {
    visit(arm.target);
    if (step.kind == StepKind::branch && !arm.condition) {
      return;
    }
  }
  if (step.kind != StepKind::ending && (!step.has_arms() || skipping_of(flow, step) >= least)) {
    visit(step.next);
  }
}

// Every route, even the unlikely.
Graph route_graph(const Flow& flow);
std::vector<bool> reachable_from(const Graph& graph, std::vector<StepId> starts);

}  // namespace dlg
