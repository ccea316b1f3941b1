#pragma once

#include <vector>

#include "core/world/world.hpp"

namespace dlg {

// `unused-name`, in the settings file. The world's index must hold every script that is under it.
std::vector<Diagnostic> unused_names(const World& world, const EditorSettings& settings);

}  // namespace dlg
