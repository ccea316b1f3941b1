#pragma once

#include "core/config/settings_checker.hpp"
#include "core/game/game.hpp"

namespace dlg {

// An entry of [variables]. Nothing, once its mistakes are reported, if it has any.
std::optional<Variable> read_variable(std::string_view file, const TomlNode& entry, Texts& texts,
                                      SettingsChecker& checker);

// Reports a name such as Hero.Name that lacks its quotes, and so made a table of tables.
bool report_dotted_name(const TomlNode& entry, std::span<const std::string_view> known, SettingsChecker& checker);

// The `doc` of an entry, and whether it is sound.
bool read_doc(const TomlNode& entry, std::string& doc, SettingsChecker& checker);

}  // namespace dlg
