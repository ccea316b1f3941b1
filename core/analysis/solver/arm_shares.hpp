#pragma once

#include <vector>

#include "core/analysis/odds.hpp"

namespace dlg {

// Of the runs that arrive at one fork for the first time: all, those that take each arm, and those that find it open.
struct ArmShares {
  // Where the shares were sampled, each was one run.
  std::vector<ArmOdds> odds(Op::Kind kind, bool is_sampled) const;

  void arrive(const Program& program, const Situation& now, double share);
  void take(Value decision, double share) {
    if (decision >= 0) {
      taken[decision] += share;
    }
  }

  double arrived = 0;
  std::vector<double> taken;
  std::vector<double> open;
};

}  // namespace dlg
