#pragma once

// What every build supplies about the process around it. Files are in file_system.hpp.

#include <cstdio>
#include <optional>
#include <string>

namespace server::platform {

// Whether paths have drives and backslashes. WebAssembly learns it only when it runs.
bool is_windows();

bool output_is_terminal();
// False, with nothing written, unless the stream is a console that takes neither UTF-8 nor escapes as bytes.
bool write_to_console(std::FILE* stream, std::string_view text);
// In UTF-8. Nothing at the end of standard input.
std::optional<std::string> read_line();

bool process_exists(int id);

}  // namespace server::platform
