#pragma once

#include "core/fix/fix.hpp"

namespace dlg {

// For DialogueDown's own codes.
std::vector<Fix> compiler_fixes(const FixContext& context, const Diagnostic& diagnostic);

}  // namespace dlg
