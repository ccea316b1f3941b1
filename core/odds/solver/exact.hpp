#pragma once

#include "core/odds/solver/budget.hpp"
#include "core/odds/solver/program.hpp"
#include "core/odds/story_odds.hpp"

namespace dlg {

// Throws Stopped, or OverBudget if the scenes and endings cost too much. Extremes and details that do are left out.
StoryOdds solve_exactly(const Program& program, const OddsRequest& request, const std::stop_token& stop);

}  // namespace dlg
