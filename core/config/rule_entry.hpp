#pragma once

#include <string>
#include <vector>

#include "core/config/settings_checker.hpp"
#include "core/game/rule_syntax.hpp"

namespace dlg {

struct NameUse {
  std::string_view name;
  // In the rule's text.
  Range range;
  bool is_command = false;
};

// An entry of [keys] or [commands], parsed but not yet checked. A key's test is its syntax's condition.
struct RuleEntry {
  const TomlNode* node = nullptr;
  bool is_command = false;
  std::string name;
  std::vector<std::string> parameters;
  std::string doc;
  // The string that holds the rule. A command can do without.
  const TomlNode* text = nullptr;
  CommandSyntax syntax;
  bool is_well_formed = false;

  // Every word that could name a variable, a key or a command.
  std::vector<NameUse> uses() const;
};

RuleEntry read_rule_entry(std::string_view file, const TomlNode& node, bool is_command, SettingsChecker& checker);

// Where the name that starts an entry's key is written.
Range name_range(std::string_view file, const TomlNode& entry, std::string_view name);

}  // namespace dlg
