#include "core/odds/footing.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/odds/routes.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

// A negative weight spoils even a draw that has a sure option, so every draw has a way past it here.
Graph every_route(const Flow& flow) {
  Graph graph;
  for (const Step& step : flow.steps) {
    for_each_route(flow, step, step.kind == StepKind::draw ? Skipping::never : Skipping::unlikely,
                   [&](StepId next) { graph.add(next); });
    graph.end_row();
  }
  return graph;
}

bool is_undescribed(const Story& story, const Arm& arm) {
  return (arm.condition && !story.truth(*arm.condition, story.start_state)) ||
         (arm.weight_key && !story.weight(*arm.weight_key, story.start_state));
}

// Follows all routes down the script at once, and notes where they meet. It stops where a run could end, or go back
// up and loop for ever.
std::vector<StepId> inevitable_steps(const Graph& routes, StepId start) {
  std::vector<StepId> inevitable;
  for (std::set<StepId> ahead{start};;) {
    const StepId id = ahead.extract(ahead.begin()).value();
    if (ahead.empty()) {
      inevitable.push_back(id);
    }
    if (routes[id].empty() || std::ranges::min(routes[id]) <= id) {
      return inevitable;
    }
    ahead.insert(routes[id].begin(), routes[id].end());
  }
}

}  // namespace

std::vector<Footing> footings_of(const Story& story, bool meets_undescribed_keys) {
  const Flow& flow = story.flow;
  const Graph routes = every_route(flow);
  const std::vector<bool> has_route = reachable_from(routes, {story.start});
  std::vector<StepId> guessed_steps;
  for (StepId id = 0; meets_undescribed_keys && id < flow.steps.size(); ++id) {
    if (has_route[id] &&
        std::ranges::any_of(flow.arms_of(flow.steps[id]), [&](const Arm& arm) { return is_undescribed(story, arm); })) {
      guessed_steps.insert(guessed_steps.end(), routes[id].begin(), routes[id].end());
    }
  }
  const std::vector<bool> follows_guess = reachable_from(routes, std::move(guessed_steps));

  std::vector<Footing> footings(flow.steps.size(), Footing::certain);
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    if (has_route[id]) {
      footings[id] = follows_guess[id] ? Footing::assumed : Footing::described;
    }
  }
  for (const StepId id : inevitable_steps(routes, story.start)) {
    footings[id] = Footing::certain;
  }
  return footings;
}

std::string format_chance(double probability, Footing footing, bool exact) {
  return std::string(exact || footing == Footing::certain ? "" : "about ") + (footing == Footing::assumed ? "≈" : "") +
         format_percent(probability);
}

}  // namespace dlg
