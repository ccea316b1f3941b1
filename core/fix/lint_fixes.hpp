#pragma once

#include "core/fix/fix.hpp"

namespace dlg {

inline constexpr auto& lint_fixes = fixes_for;

}  // namespace dlg
