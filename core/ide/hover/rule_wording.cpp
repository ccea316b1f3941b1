#include "core/ide/hover/rule_wording.hpp"

#include <algorithm>

#include "core/game/state.hpp"
#include "core/text/unicode.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::string_view faulty_entry = "Its entry in dialogue-lsp.toml has a mistake, so it counts as undescribed.";

std::string term_in_words(const Term& term, const Markup& markup) {
  if (term.kind == Term::Kind::text) {
    return markup.quoted(brief(term.text));
  }
  if (term.kind == Term::Kind::number) {
    return brief(term.text);
  }
  const std::optional<bool> truth = term.has_game_prefix ? std::nullopt : read_truth(term.text);
  if (truth) {
    return *truth ? "yes" : "no";
  }
  return markup.code(brief(term.text));
}

const char* comparison_in_words(TestOp op) {
  switch (op) {
    case TestOp::equal:
      return " is ";
    case TestOp::unequal:
      return " is not ";
    case TestOp::less:
      return " is less than ";
    case TestOp::at_most:
      return " is at most ";
    case TestOp::greater:
      return " is more than ";
    default:
      return " is at least ";
  }
}

const TestSyntax& without_double_negation(TestSyntax&& temporary) = delete;
const TestSyntax& without_double_negation(const TestSyntax& test) {
  const bool is_doubled = test.op == TestOp::negation && test.parts[0].op == TestOp::negation;
  return is_doubled ? without_double_negation(test.parts[0].parts[0]) : test;
}

std::string clause(const TestSyntax& test, bool is_negated, const Markup& markup) {
  if (test.op == TestOp::negation) {
    return clause(test.parts[0], !is_negated, markup);
  }
  if (test.op == TestOp::truth) {
    return term_in_words(test.terms[0], markup) + (is_negated ? " is no" : " is yes");
  }
  if (test.op == TestOp::available) {
    return markup.code(brief(test.terms[0].text)) + (is_negated ? " would not run" : " would run");
  }
  if (is_negated) {
    return "it is not so that (" + clause(test, false, markup) + ")";
  }
  if (test.parts.empty()) {
    return term_in_words(test.terms[0], markup) + comparison_in_words(test.op) + term_in_words(test.terms[1], markup);
  }
  const auto part_in_words = [&](const TestSyntax& part) {
    const TestSyntax& inner = without_double_negation(part);
    const std::string words = clause(inner, false, markup);
    return inner.op == TestOp::all || inner.op == TestOp::any ? "(" + words + ")" : words;
  };
  return list_in_words(test.parts, part_in_words, test.op == TestOp::all ? " and " : " or ");
}

std::string value_in_words(const ChangeSyntax& change, const VariableChange* checked, const Markup& markup) {
  std::vector<std::string> terms;
  terms.reserve(change.terms.size());
  for (const Term& term : change.terms) {
    terms.push_back(term_in_words(term, markup));
  }
  const bool is_dice = change.source == Source::fixed && checked != nullptr && checked->source == Source::roll;
  if (is_dice) {
    terms = {std::to_string(checked->operands[0].value), std::to_string(checked->operands[1].value)};
  }
  switch (is_dice ? Source::roll : change.source) {
    case Source::roll:
      return "a roll from " + terms.front() + " to " + terms.back();
    case Source::chance:
      return "yes " + terms.front() + "% of the time (else no)";
    case Source::pick:
      return "one of " + list_in_words(terms, " or ");
    default:
      return terms.front();
  }
}

std::string change_in_words(const ChangeSyntax& change, const VariableChange* checked, const Markup& markup) {
  const std::string variable = markup.code(brief(change.variable.text));
  const std::string value = value_in_words(change, checked, markup);
  return change.assignment == Assignment::set   ? "sets " + variable + " to " + value
         : change.assignment == Assignment::add ? "adds " + value + " to " + variable
                                                : "takes " + value + " from " + variable;
}

std::string type_in_words(const Variable& variable, const Markup& markup) {
  const TypeInfo& type = info(variable.type);
  const std::string range = " (" + std::to_string(type.least) + " to " + std::to_string(type.most) + ")";
  const auto quoted = [&](const std::string& choice) { return markup.quoted(brief(choice)); };
  switch (variable.type) {
    case VariableType::dropdown:
      return "a dropdown (" + list_in_words(variable.choices, quoted, " or ") + ")";
    case VariableType::percent:
      return "a percent" + range;
    case VariableType::age:
      return "an age" + range;
    default:
      return family_name(type.family);
  }
}

std::string start_in_words(const Game& game, const Variable& variable, const Markup& markup) {
  const Family family = info(variable.type).family;
  const std::string start = format_value(family, variable.start, game.texts);
  if (start.empty()) {
    return "empty";
  }
  return "as " + (family == Family::text ? markup.quoted(brief(start)) : start);
}

void show_doc(const std::string& doc, Markup& markup) {
  if (!trim(doc).empty()) {
    markup.paragraph(markup.words(doc_text(doc)));
  }
}

void show_variable(const Game& game, std::string_view key, const Variable& variable, Markup& markup) {
  const std::string alias = key == variable.name ? "" : "another name for " + markup.code(brief(variable.name)) + ", ";
  markup.paragraph("It is " + alias + type_in_words(variable, markup) + " that starts " +
                   start_in_words(game, variable, markup) + ".");
  show_doc(variable.doc, markup);
}

}  // namespace

std::string command_in_words(const CommandSyntax& command, const Markup& markup,
                             std::span<const VariableChange> checked) {
  std::vector<std::string> changes;
  changes.reserve(command.changes.size());
  for (std::size_t i = 0; i < command.changes.size(); ++i) {
    changes.push_back(change_in_words(command.changes[i], i < checked.size() ? &checked[i] : nullptr, markup));
  }
  const std::string effect = changes.empty() ? "changes no variable" : list_in_words(changes, ", then ");
  std::string sentence = "It " + effect + ".";
  if (command.condition) {
    const std::string test = clause(*command.condition, false, markup);
    sentence = changes.empty() ? "It runs only if " + test + ", and " + effect + "."
                               : "If " + test + ", it " + effect + ". Otherwise it does nothing.";
  }
  return sentence + (command.repeat == Repeat::once ? " It runs only once, and stepping back undoes that."
                     : command.repeat == Repeat::once_per_game
                         ? " It runs only once in a game, and stepping back does not undo that."
                         : "");
}

void describe_key_meaning(const Game& game, std::string_view key, Markup& markup) {
  if (const std::optional<Slot> slot = game.variable_of(key)) {
    show_variable(game, key, game.variables[*slot], markup);
  } else if (const auto entry = game.key_names.find(key); entry != game.key_names.end()) {
    const Key& described = game.keys[entry->second];
    markup.paragraph("It is yes when " + clause(parse_test(described.written), false, markup) + ". It starts as " +
                     (holds(game, *described.test, starting_state(game)) ? "yes." : "no."));
  } else if (game.written_keys.contains(key)) {
    markup.paragraph(faulty_entry);
  }
}

void describe_command_meaning(const Game& game, std::string_view name, std::span<const std::string_view> arguments,
                              Markup& markup) {
  const Command* command = game.find_command(name);
  if (command == nullptr) {
    if (game.written_commands.contains(name)) {
      markup.paragraph(faulty_entry);
    }
    return;
  }
  std::vector<std::string> given;
  for (std::size_t i = 0; i < std::min(arguments.size(), command->parameters.size()); ++i) {
    given.push_back(markup.code(brief(command->parameters[i])) + " is " + markup.quoted(brief(arguments[i])));
  }
  show_doc(command->doc, markup);
  markup.paragraph(command_in_words(parse_command(command->written), markup, command->changes) +
                   (given.empty() ? "" : " Here " + list_in_words(given, " and ") + "."));
}

}  // namespace dlg
