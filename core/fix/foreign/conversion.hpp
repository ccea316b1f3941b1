#pragma once

#include "core/fix/site.hpp"

namespace dlg {

// Offers to convert the notation, and the whole script if it has more. Nothing if the notation is malformed, or if
// converting would give the script a DLG finding that it does not have.
void fix_foreign_notation(FixSite& site);

}  // namespace dlg
