#pragma once

#include "core/config/settings_checker.hpp"
#include "core/game/game.hpp"

namespace dlg {

// An entry of [variables]. Nothing, once its mistakes are reported, if it has any.
std::optional<Variable> read_variable(std::string_view file, const TomlNode& entry, Texts& texts,
                                      SettingsChecker& checker);

}  // namespace dlg
