#pragma once

// Settles whether runs come to a mark whose own diagram is too large: by a run that does, or by a looser story in which
// none does.

#include <optional>
#include <vector>

#include "core/analysis/odds.hpp"
#include "core/analysis/solver/budget.hpp"

namespace dlg {

class Witnesses {
 public:
  // What it is given must outlive it.
  Witnesses(const Program& program, const SolverLimits& limits, Budget& budget);

  // Nothing if neither is found. It throws Stopped.
  std::optional<bool> is_met(OpId mark);

 private:
  template <typename Job>
  void attempt(std::uint64_t thousandths, const Job& job);
  bool climbs_to(OpId mark);
  bool is_ruled_out(OpId mark);

  const Program& program_;
  const SolverLimits& limits_;
  Budget& budget_;
  // For all marks together.
  std::uint64_t work_left_;
  std::vector<bool> is_passed_;
};

}  // namespace dlg
