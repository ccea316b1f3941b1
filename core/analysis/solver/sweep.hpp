#pragma once

// Carries the chance of each state forward through a slice, in even play. States are kept only where they wait to
// enter a part of it. What a loop does to them is worked out once, by its equations, for each way that it can find
// its own variables.

#include <map>

#include "core/analysis/net/slice.hpp"
#include "core/analysis/odds.hpp"

namespace dlg {

struct Swept {
  // By stop, and by passed node that is in no loop: the chance of coming there.
  std::map<NetNode, double> arrivals;
  std::size_t states = 0;
};

// The slice's members include the net's start. Throws OverBudget.
Swept sweep(const Net& net, const Slice& slice, const SolverLimits& limits, Budget& budget);

}  // namespace dlg
