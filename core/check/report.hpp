#pragma once

#include <vector>

#include "core/check/script_index.hpp"

namespace dlg {

// A script's diagnostics, gathered at the cost of those that it has and not of its size. See Script::diagnostics.
std::vector<Diagnostic> gather_diagnostics(const Snapshot& snapshot, const ScriptIndex& index, std::size_t limit);

}  // namespace dlg
