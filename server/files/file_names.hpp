#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "core/config/editor_settings.hpp"
#include "core/world/paths.hpp"

namespace server {

using dlg::script_suffix;
constexpr std::array settings_names{dlg::compiler_settings_name, dlg::editor_settings_name};

// For finding scripts in folders, and for rewriting them. A file that is opened or named is checked whatever its name.
inline bool is_script_name(std::string_view name) { return dlg::has_script_suffix(name); }

constexpr bool is_settings_name(std::string_view name) {
  return std::ranges::find(settings_names, name) != settings_names.end();
}

// The files that Word, Emacs and macOS put beside a script under nearly its name.
constexpr bool is_tool_litter(std::string_view name) {
  return name.starts_with("~$") || name.starts_with(".#") || name.starts_with("._");
}

}  // namespace server
