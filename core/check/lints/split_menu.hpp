#pragma once

#include <vector>

#include "core/odds/flow.hpp"

namespace dlg {

// `split-menu`: a few lines between two menus, which read as an option's reply that was not indented.
void find_split_menus(const Flow& flow, std::vector<Diagnostic>& found);

}  // namespace dlg
