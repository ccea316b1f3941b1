#pragma once

#include "core/game/call.hpp"
#include "core/ide/hover/markup.hpp"

namespace dlg {

// A histogram for each variable that a call leaves to chance, where the call alone decides the outcomes.
void chart_rolls(const Game& game, const Call& call, const Texts& texts, Markup& markup);

}  // namespace dlg
