#pragma once

#include <vector>

#include "core/check/script_index.hpp"

namespace dlg {

// Gives lints their configured severities, and removes those that are off or that an ignore comment covers.
void filter_lints(std::vector<Diagnostic>& diagnostics, const Snapshot& snapshot, const ScriptIndex& index);

}  // namespace dlg
