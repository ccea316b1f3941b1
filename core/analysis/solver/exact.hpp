#pragma once

#include <map>
#include <vector>

#include "core/analysis/odds.hpp"
#include "core/analysis/solver/arm_shares.hpp"
#include "core/analysis/solver/chain.hpp"
#include "core/analysis/solver/extremes.hpp"
#include "core/analysis/solver/state_space.hpp"

namespace dlg {

// Sums of certain things come out a hair from 1, which would read as 99.99…%.
inline double tidied(double probability) { return probability > 1 - 1e-12 ? 1 : probability; }

// Lists every state, and solves the equations. All of it throws Stopped or OverBudget. What it is given must outlive
// it.
class ExactSolver {
 public:
  ExactSolver(const Program& program, const SolverLimits& limits, Budget& budget);

  Odds scenes_and_endings();
  Details details();

  // That a run passes any of the operations.
  double chance_of(std::vector<OpId> places);
  Extent extremes_of(OpId ending);
  std::vector<ArmOdds> arms_of(OpId fork);
  double mean_visits(OpId mark_or_fork) const;

 private:
  std::vector<double> first_arrivals(const std::vector<OpId>& places, std::span<const NodeId> nodes);
  double remember(const std::vector<OpId>& places, const std::vector<double>& arrivals);

  const Program& program_;
  Budget& budget_;
  StateSpace space_;
  Chain chain_;
  Components loops_;
  std::optional<Extremes> extremes_;
  Situation now_ = program_.start;
  std::map<std::vector<OpId>, double> chances_;
};

}  // namespace dlg
