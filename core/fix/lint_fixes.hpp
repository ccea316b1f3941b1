#pragma once

#include "core/fix/fix.hpp"

namespace dlg {

// For the lints that a script shows by itself, as it is typed.
std::vector<Fix> lint_fixes(const FixContext& context, const Diagnostic& diagnostic);

}  // namespace dlg
