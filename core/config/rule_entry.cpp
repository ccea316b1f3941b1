#include "core/config/rule_entry.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t max_parameters = 64;

// Splits "Pay(amount)". Any other text is the name of a default command.
bool read_signature(RuleEntry& entry, SettingsChecker& checker) {
  const std::string_view key = entry.node->key;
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
    is_sound = is_rule_word(parameter) && std::ranges::find(entry.parameters, parameter) == entry.parameters.end() &&
               entry.parameters.size() < max_parameters;
    entry.parameters.emplace_back(parameter);
    start = end + 1;
  }
  if (!is_sound) {
    checker.report(entry.node->key_range,
                   entry.parameters.size() > max_parameters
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
    is_sound = checker.read_doc(*entry.node, entry.doc) && is_sound;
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

void add_uses(std::span<const Term> terms, std::span<const std::string> parameters, std::vector<NameUse>& uses) {
  for (const Term& term : terms) {
    if (term.kind == Term::Kind::word && (term.has_game_prefix || std::ranges::count(parameters, term.text) == 0)) {
      uses.push_back({term.text, term.range});
    }
  }
}

void add_uses(const TestSyntax& test, std::span<const std::string> parameters, std::vector<NameUse>& uses) {
  if (test.op == TestOp::available) {
    const Term& command = test.terms[0];
    const Offset quote = command.kind == Term::Kind::text ? 1 : 0;
    uses.push_back({command.text, {command.range.begin + quote, command.range.end - quote}, true});
  } else {
    add_uses(test.terms, parameters, uses);
  }
  for (const TestSyntax& part : test.parts) {
    add_uses(part, parameters, uses);
  }
}

}  // namespace

std::vector<NameUse> RuleEntry::uses() const {
  std::vector<NameUse> found;
  if (syntax.condition) {
    add_uses(*syntax.condition, parameters, found);
  }
  for (const ChangeSyntax& change : syntax.changes) {
    add_uses(std::span(&change.variable, 1), parameters, found);
    add_uses(change.terms, parameters, found);
  }
  return found;
}

RuleEntry read_rule_entry(std::string_view file, const TomlNode& node, bool is_command, SettingsChecker& checker) {
  RuleEntry entry{&node, is_command, node.key};
  const bool has_sound_name = !is_command || read_signature(entry, checker);
  entry.is_well_formed =
      (is_command ? find_command_text(entry, checker) : find_key_text(entry, checker)) && has_sound_name;
  try {
    if (entry.text != nullptr) {
      entry.syntax =
          is_command ? parse_command(entry.text->text) : CommandSyntax{.condition = parse_test(entry.text->text)};
    }
  } catch (const RuleMistake& mistake) {
    checker.report(mistake.range.empty() ? entry.text->range : written_range(file, *entry.text, mistake.range),
                   mistake.what());
    entry.is_well_formed = false;
  }
  return entry;
}

Range name_range(std::string_view file, const TomlNode& entry, std::string_view name) {
  const bool is_quoted = file[entry.key_range.begin] == '"' || file[entry.key_range.begin] == '\'';
  const TomlNode key{.kind = TomlNode::Kind::text, .range = entry.key_range, .text = entry.key};
  return is_quoted ? written_range(file, key, {0, length(name)}) : entry.key_range;
}

}  // namespace dlg
