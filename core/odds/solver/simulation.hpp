#pragma once

#include "core/odds/solver/budget.hpp"
#include "core/odds/solver/program.hpp"
#include "core/odds/story_odds.hpp"

namespace dlg {

// An estimate from runs played with a fixed seed. Throws Stopped.
StoryOdds simulate(const Program& program, const OddsRequest& request, const std::stop_token& stop);

}  // namespace dlg
