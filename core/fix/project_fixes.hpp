#pragma once

#include "core/fix/fix.hpp"

namespace dlg {

// For `missing-script` and `missing-scene`: the nearest name, and then creating what is missing.
std::vector<Fix> project_fixes(const FixContext& context, const Diagnostic& diagnostic);

}  // namespace dlg
