#pragma once

// What can come next in a test or a command.

#include <map>

#include "core/game/game.hpp"
#include "core/ide/completion/item.hpp"

namespace dlg::completion {

// An entry of the file, sound or not.
struct EntrySketch {
  bool is_variable = false;
  std::optional<VariableType> type;
  std::vector<std::string> choices;
  std::vector<std::string> members;
  std::string rule;
  std::string doc;
};

struct RulePlace {
  using Entries = std::map<std::string, EntrySketch, std::less<>>;

  Entries variables;
  Entries keys;
  Entries commands;
  // The key of the entry that the rule is in, with any parameters.
  std::string owner;
  bool is_command = false;
};

// `before` is the rule up to the word that is being typed. The items' texts are not yet escaped for TOML.
Items offer_in_rule(const RulePlace& place, std::string_view before);

bool is_rule_word_byte(char c);

}  // namespace dlg::completion
