#pragma once

// The ways in which a fork can go in one state.

#include <set>
#include <vector>

#include "core/analysis/solver/budget.hpp"
#include "core/machine/machine.hpp"
#include "core/odds/graph.hpp"

namespace dlg {

struct Transition {
  std::uint32_t to = 0;
  double probability = 0;
};

// Each move is the player's to make, for the worst and the best: an option of a menu, or answers to what is
// undescribed. It leads by chance to decisions, as advance() takes them.
struct Moves {
  Rows<Outcome> arms;
  // How often each is made by a player who picks evenly, when undescribed conditions are true half the time.
  std::vector<double> weights;
  std::set<Surprise> surprises;
};

Moves moves_at(const Program& program, const Situation& now, Budget& budget);

}  // namespace dlg
