#include "core/check/lints/flow_lints.hpp"

#include <algorithm>
#include <map>

#include "core/check/lints/foreign_jumps.hpp"
#include "core/check/lints/split_menu.hpp"
#include "core/odds/graph.hpp"
#include "core/odds/routes.hpp"

namespace dlg {
namespace {

std::string scene_name(const Scene& scene) { return excerpt(scene.title()); }

// One finding for each scene, or stretch of lines, in which nothing is reached.
void find_unreachable(const Flow& flow, const std::vector<bool>& reached, std::vector<Diagnostic>& found) {
  bool is_in_stretch = false;
  bool starts_at_heading = false;
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    const Step& step = flow.steps[id];
    const bool is_heading = step.kind == StepKind::heading;
    if (!is_heading && step.kind != StepKind::line) {
      continue;
    }
    if (!reached[id] && is_in_stretch && !is_heading) {
      found.back().range.end = step.node.range().end;
      if (!starts_at_heading) {
        found.back().details = {"these lines"};
      }
    } else if (!reached[id]) {
      starts_at_heading = is_heading;
      found.push_back({Rule::unreachable,
                       step.node.range(),
                       {is_heading ? "“" + scene_name(flow.scenes[step.scene]) + "”" : "this line"}});
    }
    is_in_stretch = !reached[id];
  }
}

void find_endless_loops(const Flow& flow, const Graph& graph, const std::vector<bool>& reached,
                        std::vector<Diagnostic>& found) {
  const Components parts = components_of(graph);
  for (std::uint32_t part = 0; part < parts.members.size(); ++part) {
    const auto is_way_out = [&](StepId id) {
      // A jump that we cannot follow was still meant to lead somewhere.
      return flow.steps[id].kind == StepKind::detour ||
             std::ranges::any_of(graph[id], [&](StepId next) { return parts.of_vertex[next] != part; });
    };
    const std::span<const StepId> loop = parts.members[part];
    if (loop.size() > 1 && reached[loop.front()] && std::ranges::none_of(loop, is_way_out)) {
      const auto [first, last] = std::ranges::minmax(loop);
      found.push_back(
          {Rule::endless_loop, flow.steps[last].node.range(), {scene_name(flow.scenes[flow.steps[first].scene])}});
    }
  }
}

// For each scene, the last that play can run on into from its heading without a jump.
std::vector<SceneId> run_on_limits(const Flow& flow) {
  std::vector<bool> entered(flow.steps.size());
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    const Step& step = flow.steps[id];
    if ((entered[id] || step.kind == StepKind::heading) && step.kind != StepKind::jump &&
        step.kind != StepKind::detour) {
      for_each_route(flow, step, Skipping::possible, [&](StepId next) { entered[next] = true; });
    }
  }
  std::vector<SceneId> limits;
  for (SceneId scene = 0; scene < flow.scenes.size(); ++scene) {
    if (scene + 1 == flow.scenes.size() || !entered[flow.scenes[scene + 1].start]) {
      limits.resize(scene + 1, scene);
    }
  }
  return limits;
}

// The scenes that a list's options jump to, each with the last option that does.
std::map<SceneId, const Arm*> outcomes_of(const Flow& flow, StepId list) {
  std::map<SceneId, const Arm*> outcomes;
  for (const Arm& option : flow.arms_of(flow.steps[list])) {
    for (StepId id = option.target;
         flow.steps[id].kind != StepKind::ending && option.node.range().contains(flow.steps[id].node.range()); ++id) {
      const Step& next = flow.steps[flow.steps[id].next];
      if (flow.steps[id].kind == StepKind::jump && next.kind == StepKind::heading) {
        outcomes[next.scene] = &option;
      }
    }
  }
  return outcomes;
}

void find_fall_throughs(const Flow& flow, std::vector<Diagnostic>& found) {
  const std::vector<SceneId> limits = run_on_limits(flow);
  std::set<SceneId> reported;
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    const Step& list = flow.steps[id];
    if (list.kind != StepKind::menu && list.kind != StepKind::draw) {
      continue;
    }
    const std::map<SceneId, const Arm*> outcomes = outcomes_of(flow, id);
    for (auto first = outcomes.begin(); first != outcomes.end() && std::next(first) != outcomes.end(); ++first) {
      const auto [from, from_option] = *first;
      const auto [into, into_option] = *std::next(first);
      // A jump back to the choice itself is a retry, and no outcome.
      const bool is_retry = from <= list.scene && list.scene <= into;
      if (from_option != into_option && limits[from] >= into && !is_retry && reported.insert(into).second) {
        // Running on through the scenes between may be meant, so it is the last of them that needs an end.
        const std::string last = "“" + scene_name(flow.scenes[into - 1]) + "”";
        const bool is_direct = from + 1 == into;
        found.push_back({Rule::falls_through,
                         flow.scenes[from].heading->range(),
                         {scene_name(flow.scenes[from]), scene_name(flow.scenes[into]),
                          is_direct ? "" : ", by way of " + last, is_direct ? "it" : last}});
        Related& next = found.back().related.emplace();
        next.range = flow.scenes[into].heading->range();
        next.note = "It runs on into this scene";
      }
    }
  }
}

}  // namespace

std::vector<Diagnostic> flow_lints(const Snapshot& snapshot, const Entrances& entrances, const std::stop_token& stop) {
  const Flow flow = flow_of(snapshot, stop);
  std::vector<Diagnostic> found;
  if (stop.stop_requested()) {
    return found;
  }
  std::vector<StepId> starts{0};
  std::set<std::string_view> entered;
  for (const Scene& scene : flow.scenes) {
    if (entrances.contains(scene.anchor()) && entered.insert(scene.anchor()).second) {
      starts.push_back(scene.start);
    }
  }
  const Graph graph = route_graph(flow);
  const std::vector<bool> reached = reachable_from(graph, std::move(starts));
  find_unreachable(flow, reached, found);
  find_endless_loops(flow, graph, reached, found);
  find_fall_throughs(flow, found);
  find_split_menus(flow, found);
  find_foreign_jumps(flow, found);
  sort_diagnostics(found);
  return found;
}

}  // namespace dlg
