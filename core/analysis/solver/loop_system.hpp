#pragma once

// The linear system of one loop: nodes that all lead to each other, and that a run can leave.

#include <memory>
#include <vector>

#include "core/analysis/solver/moves.hpp"

namespace dlg {

class LoopSystem {
 public:
  // `inner` holds the transitions within the loop, and `leaks` each node's chance of leaving it. The budget must
  // outlive the system.
  LoopSystem(const Rows<Transition>& inner, const std::vector<double>& leaks, Budget& budget);
  LoopSystem(const LoopSystem&) = delete;
  LoopSystem& operator=(const LoopSystem&) = delete;
  ~LoopSystem();

  // How often each node is visited on average, given what enters the loop at each.
  std::vector<double> visits(const std::vector<double>& entering) const;
  // What a run from each node gathers on average, given what each visit gains.
  std::vector<double> totals(const std::vector<double>& gains) const;
  // How often a run that starts at the node is there.
  double own_visits(std::uint32_t node);

 private:
  struct Matrices;
  std::unique_ptr<Matrices> matrices_;
};

}  // namespace dlg
