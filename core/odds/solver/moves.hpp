#pragma once

// The ways in which a fork can go in one state.

#include <vector>

#include "core/odds/solver/budget.hpp"
#include "core/odds/solver/encounters.hpp"

namespace dlg {

struct Transition {
  std::uint32_t to = 0;
  double probability = 0;
};

// Each move is the player's to make, for the worst and the best: an option of a menu, or answers to what is
// undescribed. It leads by chance to arms, by their numbers, with the number after the last for taking none.
struct Moves {
  Rows<Transition> arms;
  // How often each is made by a player who picks evenly, when undescribed conditions are true half the time.
  std::vector<double> weights;
};

Moves moves_at(const Story& story, StepId fork, const State& state, Encounters& encounters, Budget& budget);

}  // namespace dlg
