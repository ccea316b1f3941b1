#include "core/odds/story_odds.hpp"

#include <algorithm>
#include <utility>

#include "core/odds/routes.hpp"
#include "core/odds/solver/exact.hpp"
#include "core/odds/solver/simulation.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

std::optional<StoryOdds> try_exact(const Program& program, const OddsRequest& request, const std::stop_token& stop) {
  try {
    return solve_exactly(program, request, stop);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

StoryOdds solve(const Program& program, const OddsRequest& request, const std::stop_token& stop) {
  std::optional<StoryOdds> odds = try_exact(program, request, stop);
  if (!odds) {
    return simulate(program, request, stop);
  }
  if (request.details && !odds->details) {
    odds->details = simulate(program, request, stop).details;
  }
  return std::move(*odds);
}

// An `#END` below a jump to another script is there for those who pass over that jump.
void drop_bypassed_endings(const Flow& flow, StoryOdds& odds) {
  std::vector<StepId> starts(flow.scenes.size());
  std::ranges::transform(flow.scenes, starts.begin(), &Scene::start);
  const std::vector<bool> has_route = reachable_from(route_graph(flow), std::move(starts));
  std::erase_if(odds.endings, [&](const EndingOdds& ending) {
    return ending.probability == 0 && !has_route[*flow.scenes[ending.scene].ending];
  });
}

}  // namespace

std::optional<StoryOdds> solve_story(const Story& story, const OddsRequest& request, const std::stop_token& stop) {
  try {
    StoryOdds odds = solve(Program(story), request, stop);
    if (story.flow.is_joined()) {
      drop_bypassed_endings(story.flow, odds);
    }
    if (!odds.assumptions.empty() || !odds.exact || (odds.details && !odds.details->exact)) {
      odds.footings = footings_of(story, !odds.assumptions.empty());
    }
    return odds;
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

std::vector<OddsWarning> warnings_of(const Flow& flow, const StoryOdds& odds) {
  std::vector<OddsWarning> warnings;
  FlowLines lines(flow);
  for (const Surprise& surprise : odds.surprises) {
    const Step& step = flow.steps[surprise.step];
    warnings.push_back(
        {lines.line_of(step, step.node), surprise.name(), surprise.message(flow), flow.script_name(step.scene)});
  }
  if (odds.stopped_runs > 0) {
    warnings.push_back({std::nullopt, "stopped-runs",
                        "Of " + format_count(odds.runs) + " simulated runs, " + format_count(odds.stopped_runs) +
                            " went on for too long and had to be stopped. They count as never ending, though they "
                            "might have ended later."});
  }
  if (odds.exact && std::ranges::any_of(odds.endings, [](const EndingOdds& ending) { return !ending.min; })) {
    warnings.push_back({std::nullopt, "no-extremes",
                        "The worst and the best that a player could do would take too long to work out, and are left "
                        "out."});
  }
  return warnings;
}

}  // namespace dlg
