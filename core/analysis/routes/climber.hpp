#pragma once

// Looks for a run to a place where diagrams are too large. It changes a run a little at a time, and keeps each change
// that comes no less near. So it can show that a place is possible, and never that it is not.

#include <optional>
#include <vector>

#include "core/analysis/routes/walker.hpp"
#include "core/analysis/solver/budget.hpp"

namespace dlg {

// A mark or an ending, at which the test must fail if there is one.
struct Goal {
  OpId op = 0;
  std::optional<Expression> failing;

  bool is_met(const Program& program, const Situation& now) const {
    return now.op == op && !(failing && holds(*program.game, *failing, now.state));
  }
};

enum class Climb : std::uint8_t { any_run, short_run };

// Unless no route at all leads there, it ends only with a run or by throwing OverBudget. `found` has the best so far.
void climb_to(const Program& program, const Goal& goal, Climb kind, Budget& budget, std::optional<Walker>& found);

}  // namespace dlg
