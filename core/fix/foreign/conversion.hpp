#pragma once

#include "core/fix/fix.hpp"

namespace dlg {

// For the notation at that range: converting it, and converting the whole script if it has more. None if it is
// malformed, or if converting would give the script a DLG finding that it does not have.
std::vector<Fix> foreign_fixes(const FixContext& context, Range notation);

}  // namespace dlg
