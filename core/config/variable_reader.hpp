#pragma once

#include "core/config/settings_checker.hpp"
#include "core/game/game.hpp"

namespace dlg {

// An entry of [variables]. It is not sound, once its mistakes are reported, if it has any.
GameEntry read_variable(std::string_view file, const TomlNode& node, SettingsChecker& checker);

}  // namespace dlg
