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

Graph route_graph(const Flow& flow) {
  Graph graph;
  for (const Step& step : flow.steps) {
    for_each_route(flow, step, Skipping::unlikely, [&](StepId next) { graph.add(next); });
    graph.end_row();
  }
  return graph;
}

std::vector<bool> reachable_from(const Graph& graph, std::vector<StepId> starts) {
  std::vector<bool> reached(graph.size());
  while (!starts.empty()) {
    const StepId id = starts.back();
    starts.pop_back();
    if (!reached[id]) {
      reached[id] = true;
      starts.insert(starts.end(), graph[id].begin(), graph[id].end());
    }
  }
  return reached;
}

}  // namespace dlg
