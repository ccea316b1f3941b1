#include "core/config/rule_entry.hpp"

#include <algorithm>
#include <array>

#include "core/game/name_pattern.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t max_parameters = 64;

// Splits "Pay(amount)". Any other text is the name of a default command.
bool read_signature(const TomlNode& node, GameEntry& entry, SettingsChecker& checker) {
  const std::string_view key = node.key;
  const std::size_t open = key.find('(');
  if (open == std::string_view::npos || !is_rule_word(key.substr(0, open))) {
    return true;
  }
  entry.name = key.substr(0, open);
  bool is_sound = key.ends_with(')');
  const std::string_view list = is_sound ? trim(key.substr(open + 1, key.size() - open - 2)) : "";
  for (std::size_t start = 0; is_sound && !list.empty() && start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    const std::string_view parameter = trim(list.substr(start, end - start));
    is_sound = is_rule_word(parameter) && std::ranges::count(entry.parameters, parameter, &Parameter::name) == 0 &&
               entry.parameters.size() < max_parameters;
    entry.parameters.push_back({std::string(parameter)});
    start = end + 1;
  }
  if (!is_sound) {
    checker.report(node.key_range, entry.parameters.size() > max_parameters
                                       ? "A command can have at most " + std::to_string(max_parameters) + " parameters."
                                       : "Each parameter needs a plain name of its own, as in \"Pay(who, amount)\".");
  }
  return is_sound;
}

bool find_command_text(RuleEntry& entry, SettingsChecker& checker) {
  constexpr std::array<std::string_view, 2> fields{"does", "doc"};
  const TomlNode* text = entry.node;
  bool is_sound = true;
  if (entry.node->kind == TomlNode::Kind::table) {
    if (checker.report_dotted_name(*entry.node, fields)) {
      return false;
    }
    is_sound = checker.check_keys(*entry.node, fields, "a command");
    is_sound = checker.read_doc(*entry.node, entry.entry.doc) && is_sound;
    text = entry.node->find("does");
  }
  if (text != nullptr && !checker.expect(*text, TomlNode::Kind::text, "a command", R"(RollDie = "set roll = D6")")) {
    return false;
  }
  entry.text = text;
  return is_sound;
}

bool find_key_text(RuleEntry& entry, SettingsChecker& checker) {
  if (!checker.report_dotted_name(*entry.node, {}) &&
      checker.expect(*entry.node, TomlNode::Kind::text, "a key", R"(HighRoll = "roll >= 5")")) {
    entry.text = entry.node;
  }
  return entry.text != nullptr;
}

}  // namespace

RuleEntry read_rule_entry(const TomlNode& node, bool is_command, SettingsChecker& checker) {
  RuleEntry rule{&node, is_command, {node.key}};
  const bool has_sound_name = !is_command || read_signature(node, rule.entry, checker);
  rule.entry.is_sound =
      (is_command ? find_command_text(rule, checker) : find_key_text(rule, checker)) && has_sound_name;
  rule.entry.written = rule.text != nullptr ? rule.text->text : "";
  if (!is_command && names_family(node.key)) {
    rule.entry.parameters.push_back({std::string(holes_in(node.key).front())});
  }
  return rule;
}

Range name_range(std::string_view file, const TomlNode& entry, std::string_view name) {
  const bool is_quoted = file[entry.key_range.begin] == '"' || file[entry.key_range.begin] == '\'';
  const TomlNode key{.kind = TomlNode::Kind::text, .range = entry.key_range, .text = entry.key};
  return is_quoted ? written_range(file, key, {0, length(name)}) : entry.key_range;
}

}  // namespace dlg
