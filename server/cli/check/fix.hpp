#pragma once

#include "core/world/world.hpp"
#include "server/cli/inputs.hpp"

namespace server {

// Applies a script's certain fixes and saves it. If it throws, the file is as it was.
void fix_script(const Input& input, const dlg::World& world);

}  // namespace server
