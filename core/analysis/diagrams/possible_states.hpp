#pragma once

#include <functional>
#include <set>
#include <vector>

#include "core/analysis/diagrams/steps.hpp"

namespace dlg {

// Those of the `followed` slots that move together: what one loop changes, and the flags that decide that or
// are set along with it.
std::set<std::vector<bool>> groups_of(const Net& net, const std::vector<bool>& followed);

// By operation: a set that holds every state in which a run comes there. It knows only of the `followed` slots, and of
// those only the ones that change by fixed amounts, which keeps it small. Between steps it calls `tidy` with the
// diagrams that it is using.
std::vector<Diagram> possible_states(const Net& net, std::vector<bool> followed, Steps& steps,
                                     const std::function<void(std::span<Diagram>)>& tidy);

}  // namespace dlg
