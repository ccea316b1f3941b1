#pragma once

#include <map>
#include <vector>

#include "core/analysis/odds.hpp"
#include "core/analysis/solver/arm_tally.hpp"
#include "core/analysis/solver/chain.hpp"
#include "core/analysis/solver/state_space.hpp"

namespace dlg {

// All of it throws Stopped or OverBudget. What it is given must outlive it.
class ExactSolver {
 public:
  ExactSolver(const Program& program, const SolverLimits& limits, Budget& budget);

  Odds scenes_and_endings();
  std::vector<SceneOdds> with_extremes(std::vector<SceneOdds> scenes);
  Details details();

 private:
  std::vector<double> first_arrivals(const std::vector<OpId>& places, std::span<const NodeId> nodes);
  // That a run passes any of the operations.
  double chance_of(std::vector<OpId> places);
  double remember(const std::vector<OpId>& places, const std::vector<double>& arrivals);
  void tally_fork(OpId fork, ArmTally& tally);

  const Program& program_;
  Budget& budget_;
  StateSpace space_;
  Chain chain_;
  Components loops_;
  Situation now_ = program_.start;
  std::map<std::vector<OpId>, double> chances_;
};

}  // namespace dlg
