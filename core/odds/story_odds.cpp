#include "core/odds/story_odds.hpp"

#include <algorithm>

#include "core/odds/solver/exact.hpp"
#include "core/odds/solver/simulation.hpp"

namespace dlg {
namespace {

std::optional<StoryOdds> try_exact(const Program& program, const OddsRequest& request, const std::stop_token& stop) {
  try {
    return solve_exactly(program, request, stop);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

}  // namespace

bool is_ever_changed(const Game& game, Slot variable) {
  return std::ranges::any_of(game.commands, [&](const Command& command) {
    return std::ranges::count(command.changes, variable, &VariableChange::variable) > 0;
  });
}

std::optional<StoryOdds> solve_story(const Story& story, const OddsRequest& request, const std::stop_token& stop) {
  try {
    const Program program(story);
    std::optional<StoryOdds> odds = try_exact(program, request, stop);
    if (!odds) {
      return simulate(program, request, stop);
    }
    if (request.details && !odds->details) {
      odds->details = simulate(program, request, stop).details;
    }
    return odds;
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

std::optional<Draw> own_odds(const Story& story, const Step& draw) {
  std::vector<Stake> stakes;
  for (const Arm& arm : story.flow.arms_of(draw)) {
    stakes.push_back({arm.weight_key ? story.weight(*arm.weight_key, story.start_state) : arm.weight});
    const std::optional<Slot> variable =
        arm.weight_key ? story.meanings[*arm.weight_key].weight_variable : std::nullopt;
    if ((arm.weight_key && !stakes.back().weight) || (variable && is_ever_changed(story.game(), *variable))) {
      return std::nullopt;
    }
  }
  return resolve_draw(stakes);
}

}  // namespace dlg
