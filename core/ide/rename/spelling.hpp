#pragma once

// How a symbol's new name is written in each place.

#include "core/ide/navigation/settings_names.hpp"

namespace dlg::renaming {

// What was typed, less any sign and quotes. Throws a Refusal if no such symbol can have that name.
std::string checked_name(SymbolKind kind, std::string_view typed);

TextEdit respell(NodeRef use, const std::string& name);
// Throws a Refusal if the entry is in a rule that could not spell the name.
TextEdit respell(std::string_view toml, const navigation::SettingsName& entry, const std::string& new_name);

}  // namespace dlg::renaming
