#pragma once

// What every build supplies about the process around it. Files are in file_system.hpp.

#include <optional>
#include <string>

namespace server::platform {

// Whether paths have drives and backslashes. WebAssembly learns it only when it runs.
bool is_windows();

bool output_is_terminal();
// In UTF-8. Nothing at the end of standard input.
std::optional<std::string> read_line();

bool process_exists(int id);

}  // namespace server::platform
