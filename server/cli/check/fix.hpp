#pragma once

#include "server/cli/command_world.hpp"
#include "server/cli/inputs.hpp"

namespace server {

// Applies a script's certain fixes and saves it. If it throws, the file is as it was.
void fix_script(const Input& input, CommandWorld& files);

}  // namespace server
