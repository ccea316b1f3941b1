#pragma once

#include <string>
#include <vector>

#include "core/config/settings_checker.hpp"
#include "core/game/description.hpp"

namespace dlg {

// An entry of [keys] or [commands], of which the rule is still to be parsed.
struct RuleEntry {
  const TomlNode* node = nullptr;
  bool is_command = false;
  GameEntry entry;
  // The string that holds the rule. A command can do without.
  const TomlNode* text = nullptr;
};

RuleEntry read_rule_entry(const TomlNode& node, bool is_command, SettingsChecker& checker);

// Where the name that starts an entry's key is written.
Range name_range(std::string_view file, const TomlNode& entry, std::string_view name);

}  // namespace dlg
