#pragma once

#include <vector>

#include "core/check/script_index.hpp"

namespace dlg {

// The diagnostics that a limit lets through, in document order, and how many more there are.
struct Shortlist {
  std::vector<Diagnostic> diagnostics;
  std::size_t left_out = 0;
};

// A script's diagnostics, gathered at the cost of those that it has and not of its size. Past the limit, errors are
// kept first, and one place is left for the notice.
Shortlist gather_diagnostics(const Snapshot& snapshot, const ScriptIndex& index, std::size_t limit);

// The diagnostics and then, if any were left out, one that says how many.
std::vector<Diagnostic> with_notice(Shortlist shortlist);

}  // namespace dlg
