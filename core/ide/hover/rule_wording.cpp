#include "core/ide/hover/rule_wording.hpp"

#include <algorithm>

#include "core/game/game_builder.hpp"
#include "core/game/name_pattern.hpp"
#include "core/game/state.hpp"
#include "core/text/unicode.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::string_view faulty_entry = "Its entry in dialogue-lsp.toml has a mistake, so it counts as undescribed.";

std::string clause(const Term& test, bool is_negated, const Markup& markup);

std::string term_in_words(const Term& term, const Markup& markup) {
  if (term.kind == Term::Kind::operation && !is_arithmetic(term.op)) {
    return "whether " + clause(term, false, markup);
  }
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

const char* comparison_in_words(Operation op) {
  switch (op) {
    case Operation::equal:
      return " is ";
    case Operation::unequal:
      return " is not ";
    case Operation::less:
      return " is less than ";
    case Operation::at_most:
      return " is at most ";
    case Operation::greater:
      return " is more than ";
    default:
      return " is at least ";
  }
}

const Term& without_double_negation(Term&& temporary) = delete;
const Term& without_double_negation(const Term& test) {
  const bool is_doubled = test.op == Operation::negation && test.parts[0].op == Operation::negation;
  return is_doubled ? without_double_negation(test.parts[0].parts[0]) : test;
}

std::string clause(const Term& test, bool is_negated, const Markup& markup) {
  if (test.op == Operation::negation) {
    return clause(test.parts[0], !is_negated, markup);
  }
  if (test.kind != Term::Kind::operation) {
    return term_in_words(test, markup) + (is_negated ? " is no" : " is yes");
  }
  if (test.op == Operation::available) {
    return markup.code(brief(test.parts[0].text)) + (is_negated ? " would not run" : " would run");
  }
  if (is_negated) {
    return "it is not so that (" + clause(test, false, markup) + ")";
  }
  if (is_comparison(test.op)) {
    return term_in_words(test.parts[0], markup) + comparison_in_words(test.op) + term_in_words(test.parts[1], markup);
  }
  const auto part_in_words = [&](const Term& part) {
    const Term& inner = without_double_negation(part);
    const std::string words = clause(inner, false, markup);
    return inner.op == Operation::all || inner.op == Operation::any ? "(" + words + ")" : words;
  };
  return list_in_words(test.parts, part_in_words, test.op == Operation::all ? " and " : " or ");
}

std::string value_in_words(const ChangeSyntax& change, const VariableChange* checked, const Markup& markup) {
  const Term& value = change.value;
  std::vector<std::string> terms;
  for (const Term& term : value.kind == Term::Kind::draw ? std::span(value.parts) : std::span(&value, 1)) {
    terms.push_back(term_in_words(term, markup));
  }
  const bool is_dice = value.kind == Term::Kind::word && checked != nullptr && checked->source == Source::roll;
  if (is_dice) {
    terms = {std::to_string(checked->operands[0].value), std::to_string(checked->operands[1].value)};
  }
  switch (is_dice ? Source::roll : value.source) {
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
  const std::string bounds = variable.sort() == Sort::whole ? range_in_words(variable) : "";
  const std::string range = bounds.empty() ? "" : " (" + bounds.substr(bounds.starts_with("from ") ? 5 : 0) + ")";
  const auto quoted = [&](const std::string& choice) { return markup.quoted(brief(choice)); };
  switch (variable.type) {
    case VariableType::dropdown:
      return "a dropdown (" + list_in_words(variable.choices, quoted, " or ") + ")";
    case VariableType::percent:
      return "a percent" + range;
    case VariableType::age:
      return "an age" + range;
    default:
      return sort_name(variable.sort()) + range;
  }
}

std::string start_in_words(const Game& game, const Variable& variable, const Markup& markup) {
  const Sort sort = info(variable.type).sort;
  const std::string start = format_value(sort, variable.start, game.texts);
  if (start.empty()) {
    return "empty";
  }
  return "as " + (sort == Sort::text ? markup.quoted(brief(start)) : start);
}

// With the names that its holes come to.
Term filled(Term term, std::span<const Parameter> parameters,
            const std::function<std::string_view(std::size_t)>& argument) {
  if (term.kind != Term::Kind::text) {
    term.text = fill_holes(term.text, [&](std::string_view hole) {
      const auto parameter = std::ranges::find(parameters, hole, &Parameter::name);
      return std::string(parameter != parameters.end() ? argument(parameter - parameters.begin()) : hole);
    });
  }
  for (Term& part : term.parts) {
    part = filled(std::move(part), parameters, argument);
  }
  return term;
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

void describe_key_meaning(const Game& described, std::string_view key, Markup& markup) {
  const GameEntry* entry = described.written().entry_for(key);
  if (entry == nullptr) {
    return;
  }
  const std::shared_ptr<const Game> game = game_of_key(described, key);
  const std::optional<Key> meaning = game->meaning_of(key);
  if (!meaning) {
    markup.paragraph(entry->is_sound ? "It does not fit " + markup.code(brief(entry->name)) +
                                           " in dialogue-lsp.toml, so it counts as undescribed."
                                     : std::string(faulty_entry));
    return;
  }
  if (const std::optional<Slot> slot = game->variable_of(key)) {
    show_variable(*game, key, game->variables[*slot], markup);
  } else {
    const Term rule = filled(*entry->syntax.condition, entry->parameters,
                             [&](std::size_t /*only*/) { return *NameForm(entry->name).filler_in(key); });
    const Value start = evaluate(*game, meaning->expression, starting_state(*game));
    markup.paragraph((meaning->sort == Sort::truth ? "It is yes when " + clause(rule, false, markup)
                                                   : "It is " + term_in_words(rule, markup)) +
                     ". It starts as " + markup.words(brief(format_value(meaning->sort, start, game->texts))) + ".");
  }
  if (entry->name != key) {
    markup.paragraph("It is one of the family " + markup.code(brief(entry->name)) + ".");
  }
}

void describe_command_meaning(const Game& game, std::string_view name, std::span<const std::string_view> arguments,
                              Markup& markup) {
  const GameEntry* command = game.written().find_command(name);
  if (command == nullptr) {
    if (game.written().commands.contains(name)) {
      markup.paragraph(faulty_entry);
    }
    return;
  }
  std::vector<std::string> given;
  for (std::size_t i = 0; i < std::min(arguments.size(), command->parameters.size()); ++i) {
    given.push_back(markup.code(brief(command->parameters[i].name)) + " is " + markup.quoted(brief(arguments[i])));
  }
  Texts texts;
  GameBuilder builder(game, texts);
  std::vector<VariableChange> checked = builder.bind(*command, std::nullopt).call.value_or(Call{}).changes;
  std::erase_if(checked, [&](const VariableChange& change) {
    return std::ranges::count(builder.game().dice, change.variable) > 0;
  });
  CommandSyntax rule = command->syntax;
  if (arguments.size() == command->parameters.size()) {
    const auto fill = [&](Term& term) {
      term = filled(term, command->parameters, [&](std::size_t i) { return arguments[i]; });
    };
    for (ChangeSyntax& change : rule.changes) {
      fill(change.variable);
      fill(change.value);
    }
    if (rule.condition) {
      fill(*rule.condition);
    }
  }
  show_doc(command->doc, markup);
  markup.paragraph(command_in_words(rule, markup, checked) +
                   (given.empty() ? "" : " Here " + list_in_words(given, " and ") + "."));
}

}  // namespace dlg
