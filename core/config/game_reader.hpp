#pragma once

#include "core/config/settings_checker.hpp"
#include "core/game/game.hpp"

namespace dlg {

// Reads [variables], [keys] and [commands]. An entry with a mistake is left out, and so, without a second word, is
// every entry that depends on it.
Game read_game(std::string_view file, const TomlNode& root, SettingsChecker& checker);

}  // namespace dlg
