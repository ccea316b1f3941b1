#pragma once

// The symbols that settings files name. Navigation and rename know of these files through this alone.

#include <string>
#include <vector>

#include "core/game/game.hpp"
#include "core/world/world.hpp"

namespace dlg::navigation {

struct SettingsName {
  Symbol symbol;
  // Where the name is written, and the whole TOML string that holds it. For a bare key they are the same.
  Range range;
  Range string;
  // A test or a command uses it. Anywhere else it is declared.
  bool is_in_rule = false;
  // For a member in `for`, of which only what fills the hole is written.
  std::string family;
};

struct SettingsNames {
  std::string text;
  // In the order of the file.
  std::vector<SettingsName> names;
  // A syntax error hides what the file names.
  bool is_broken = false;
  // So does one in a rule, for that rule.
  std::vector<std::string> unread_rules;
  // Null unless this is a dialogue-lsp.toml that can be read.
  std::shared_ptr<const Game> game;

  std::vector<SettingsName> of(const Symbol& symbol) const;
};

// dialogue-lsp.toml has one entry for both `Wave()` and `("Wave")`, so under such a file they are one symbol.
bool is_use_of(NodeRef node, const Symbol& symbol, const Config& config);
bool uses_symbol(const Digest& digest, const Symbol& symbol, const Config& config);

bool is_settings_path(std::string_view path);
// The file that can declare such symbols, or nothing. Scripts share a symbol when they share this file, or its absence.
const std::string& settings_path_for(SymbolKind kind, const Config& config);

SettingsNames names_in_settings(const std::string& path, std::string text);
// From the file as it is now, since a configuration keeps the last text that made sense.
SettingsNames names_in_settings(const World& world, const std::string& path);

}  // namespace dlg::navigation
