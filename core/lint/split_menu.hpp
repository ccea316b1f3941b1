#pragma once

#include <vector>

#include "core/script/script_model.hpp"

namespace dlg {

// `split-menu`: a few lines between two menus, which read as an option's reply that was not indented.
void find_split_menus(const ScriptModel& script, std::vector<Diagnostic>& found);

}  // namespace dlg
