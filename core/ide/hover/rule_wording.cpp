#include "core/ide/hover/rule_wording.hpp"

#include <algorithm>

#include "core/ide/wording.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_phrases = 12;

std::string term_in_words(const Term& term, const Markup& markup) {
  if (term.kind == Term::Kind::text) {
    return "“" + markup.words(brief(term.text)) + "”";
  }
  if (term.kind == Term::Kind::number) {
    return brief(term.text);
  }
  const std::optional<bool> truth = term.has_game_prefix ? std::nullopt : read_truth(term.text);
  return truth ? *truth ? "yes" : "no" : markup.code(brief(term.text));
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
  std::vector<std::string> parts;
  for (const TestSyntax& part : test.parts) {
    const TestSyntax* inner = &part;
    while (inner->op == TestOp::negation && inner->parts[0].op == TestOp::negation) {
      inner = inner->parts[0].parts.data();
    }
    const std::string words = clause(*inner, false, markup);
    parts.push_back(inner->op == TestOp::all || inner->op == TestOp::any ? "(" + words + ")" : words);
  }
  return list_in_words(parts, test.op == TestOp::all ? " and " : " or ");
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

}  // namespace

std::string list_in_words(std::span<const std::string> phrases, std::string_view last_joint) {
  std::string list;
  for (std::size_t i = 0; i < std::min(phrases.size(), most_phrases); ++i) {
    list.append(i == 0 ? "" : i + 1 == phrases.size() ? last_joint : ", ").append(phrases[i]);
  }
  if (phrases.size() > most_phrases) {
    list.append(last_joint).append(format_count(phrases.size() - most_phrases)).append(" more");
  }
  return list;
}

std::string test_in_words(const TestSyntax& test, const Markup& markup) { return clause(test, false, markup); }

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
    const std::string test = test_in_words(*command.condition, markup);
    sentence = changes.empty() ? "It runs only if " + test + ", and " + effect + "."
                               : "If " + test + ", it " + effect + ". Otherwise it does nothing.";
  }
  return sentence + (command.repeat == Repeat::once ? " It runs only once, and stepping back undoes that."
                     : command.repeat == Repeat::once_per_game
                         ? " It runs only once in a game, and stepping back does not undo that."
                         : "");
}

}  // namespace dlg
