#include "core/game/rule_checker.hpp"

#include <algorithm>

#include "core/catalog/diagnostic.hpp"
#include "core/game/call.hpp"
#include "core/text/looks.hpp"
#include "core/text/similar.hpp"

namespace dlg {
namespace {

std::string quoted(const Term& term) { return in_quotes(term.text); }

std::string suggestion(std::string_view word, const std::set<std::string, std::less<>>& names, std::string otherwise) {
  // Past this many names, a search for each of a file's mistakes would take seconds.
  constexpr std::size_t most_names = 2000;
  const auto meant = names.size() > most_names
                         ? std::nullopt
                         : nearest(word, std::vector<std::string_view>(names.begin(), names.end()));
  return meant && *meant != word ? did_you_mean(word, *meant) : std::move(otherwise);
}

bool uses_parameter(const Test& test) {
  return std::ranges::count(test.operands, Operand::Kind::parameter, &Operand::kind) > 0 ||
         std::ranges::any_of(test.parts, uses_parameter);
}

}  // namespace

Test RuleChecker::check(const TestSyntax& syntax) {
  if (syntax.op == TestOp::truth) {
    return check_truth(syntax.terms[0]);
  }
  if (syntax.op == TestOp::available) {
    return check_available(syntax.terms[0]);
  }
  if (!syntax.terms.empty()) {
    return check_comparison(syntax);
  }
  Test test{syntax.op};
  for (const TestSyntax& part : syntax.parts) {
    test.parts.push_back(check(part));
  }
  return test;
}

VariableChange RuleChecker::check(const ChangeSyntax& syntax) {
  const Term& target = syntax.variable;
  const auto variable = game_.variable_names.find(target.text);
  if (target.kind != Term::Kind::word || parameter_of(target) || game_.key_names.contains(target.text)) {
    throw RuleMistake(target.range, quoted(target) + " is not a variable here, and only a variable can be set.");
  }
  if (variable == game_.variable_names.end()) {
    fail_unknown(target);
  }
  VariableChange change{variable->second, syntax.assignment, syntax.source};
  check_value(syntax, change);
  if (const std::optional<std::string> fault = fault_in_numbers(change)) {
    throw RuleMistake(syntax.value_range, "This cannot be drawn: " + *fault + ".");
  }
  return change;
}

std::optional<Value> RuleChecker::parameter_of(const Term& term) const {
  const auto found = std::ranges::find(parameters_, term.text);
  return term.kind == Term::Kind::word && !term.has_game_prefix && found != parameters_.end()
             ? std::optional(found - parameters_.begin())
             : std::nullopt;
}

std::optional<Slot> RuleChecker::variable_of(const Term& term) const {
  return term.kind == Term::Kind::word && !parameter_of(term) ? game_.variable_of(term.text) : std::nullopt;
}

std::optional<Family> RuleChecker::family_of(const Term& term) const {
  if (term.kind != Term::Kind::word) {
    return term.kind == Term::Kind::number ? Family::whole : Family::text;
  }
  if (parameter_of(term)) {
    return std::nullopt;
  }
  if (const std::optional<Slot> variable = variable_of(term)) {
    return info(game_.variables[*variable].type).family;
  }
  if (term.has_game_prefix || !read_truth(term.text)) {
    fail_unknown(term);
  }
  return Family::truth;
}

// `place` completes "but …", as in "coins is a number".
Operand RuleChecker::operand(const Term& term, Family family, const std::string& place) {
  const std::optional<Family> own = family_of(term);
  if (!own) {
    return {Operand::Kind::parameter, family, *parameter_of(term)};
  }
  const bool is_bit = family == Family::truth && term.kind == Term::Kind::number && read_truth(term.text);
  if (own != family && !is_bit) {
    throw RuleMistake(term.range, quoted(term) + " is " + family_name(*own) + ", but " + place + ".");
  }
  if (const std::optional<Slot> variable = variable_of(term)) {
    return {Operand::Kind::variable, family, *variable};
  }
  const std::optional<Value> value = read_value(family, term.text, game_.texts);
  if (!value) {
    throw RuleMistake(term.range,
                      quoted(term) + " cannot be used: numbers here are whole, and have at most 18 digits.");
  }
  return {Operand::Kind::literal, family, *value};
}

void RuleChecker::fail_unknown(const Term& term) const {
  if (game_.key_names.contains(term.text)) {
    throw RuleMistake(term.range, quoted(term) + " is a test, which can stand alone or after NOT, but is no value.");
  }
  if (read_dice(term.text)) {
    throw RuleMistake(term.range, "Dice can only be rolled into a variable, as in “set roll = " + excerpt(term.text) +
                                      "”. Use that variable here.");
  }
  if (const std::size_t count = term.text.find_first_not_of("0123456789");
      count != std::string::npos && read_dice(term.text.substr(count))) {
    const std::string die = excerpt(term.text.substr(count));
    throw RuleMistake(term.range,
                      "Each die is a change of its own, as in “set roll = " + die + ", roll += " + die + "”.");
  }
  throw RuleMistake(term.range, "Nothing is named " + quoted(term) + ". " +
                                    suggestion(term.text, game_.written_keys,
                                               "Add it under [variables], or put it in quotes if it is a text."));
}

void RuleChecker::doubt_choice(std::optional<Slot> variable, const Term& term) {
  const Variable* dropdown = variable ? &game_.variables[*variable] : nullptr;
  if (dropdown != nullptr && dropdown->type == VariableType::dropdown && term.kind == Term::Kind::text &&
      std::ranges::find(dropdown->choices, term.text) == dropdown->choices.end()) {
    doubts_.emplace_back(term.range, quoted(term) + " is not among the choices of " + excerpt(dropdown->name) +
                                         ". It is used all the same.");
  }
}

Test RuleChecker::check_truth(const Term& term) {
  if (std::optional<Test> test =
          term.kind == Term::Kind::word && !parameter_of(term) ? game_.test_of(term.text) : std::nullopt) {
    return std::move(*test);
  }
  return {.operands = {
              operand(term, Family::truth, "a test needs a yes/no. Compare it with something, as in “coins > 0”")}};
}

Test RuleChecker::check_available(const Term& term) const {
  const auto entry = game_.command_names.find(term.text);
  if (entry == game_.command_names.end()) {
    throw RuleMistake(term.range, "No command is named " + quoted(term) + ". " +
                                      suggestion(term.text, game_.written_commands, "Add it under [commands]."));
  }
  if (const std::optional<Test>& condition = game_.commands[entry->second].condition;
      condition && uses_parameter(*condition)) {
    throw RuleMistake(
        term.range,
        "Whether " + quoted(term) +
            " would run depends on its arguments, which are not known here. Test the variables themselves.");
  }
  return {.op = TestOp::available, .index = entry->second};
}

Test RuleChecker::check_comparison(const TestSyntax& syntax) {
  const Term& left = syntax.terms[0];
  const Term& right = syntax.terms[1];
  const bool orders = syntax.op != TestOp::equal && syntax.op != TestOp::unequal;
  // A literal gives way to a name, since a bare 1 or 0 can also be a yes/no.
  const bool gives_way = left.kind != Term::Kind::word && right.kind == Term::Kind::word && family_of(right);
  const Term& leader = !family_of(left) || gives_way ? right : left;
  const Family family = orders ? Family::whole : family_of(leader).value_or(Family::text);
  const std::string place =
      orders ? "only numbers can be less or greater" : "it is compared with " + family_name(family);
  doubt_choice(variable_of(left), right);
  doubt_choice(variable_of(right), left);
  return {syntax.op, {operand(left, family, place), operand(right, family, place)}};
}

void RuleChecker::check_value(const ChangeSyntax& syntax, VariableChange& change) {
  const Variable& variable = game_.variables[change.variable];
  const Family family = info(variable.type).family;
  const std::string place = excerpt(variable.name) + " is " + family_name(family);
  const Term& first = syntax.terms.front();
  const bool is_name =
      first.kind != Term::Kind::word || first.has_game_prefix || parameter_of(first) || variable_of(first);
  const std::optional<Dice> dice = syntax.source == Source::fixed && !is_name ? read_dice(first.text) : std::nullopt;
  if (family != Family::whole && (syntax.assignment != Assignment::set || dice || syntax.source == Source::roll)) {
    throw RuleMistake({syntax.variable.range.begin, syntax.value_range.end},
                      "Only a number, a percent or an age takes +=, -= or dice, but " + place + ".");
  }
  if (dice) {
    check_dice(*dice, first.range, change);
    return;
  }
  if (syntax.source == Source::chance && (family != Family::truth || syntax.terms.size() != 1)) {
    throw RuleMistake(syntax.value_range, family != Family::truth ? "A chance gives a yes/no, but " + place + "."
                                                                  : "A chance takes one number, as in chance(30).");
  }
  if (syntax.source == Source::roll &&
      (syntax.terms.size() != 2 || variable_of(first) || variable_of(syntax.terms[1]))) {
    throw RuleMistake(syntax.value_range, "A roll takes two numbers, its least and its greatest, as in roll(1, 6).");
  }
  for (const Term& term : syntax.terms) {
    change.operands.push_back(syntax.source == Source::chance ? operand(term, Family::whole, "a chance takes a number")
                                                              : operand(term, family, place));
    doubt_choice(change.variable, term);
  }
  if (syntax.source == Source::fixed && syntax.assignment != Assignment::set && change.operands[0].value < 0) {
    throw RuleMistake(first.range, std::string("A number after += or -= is 0 or more. Write ") +
                                       (syntax.assignment == Assignment::add ? "-= " : "+= ") +
                                       excerpt(first.text.substr(1)) + ".");
  }
}

void RuleChecker::check_dice(Dice dice, Range range, VariableChange& change) const {
  const VariableType type = game_.variables[change.variable].type;
  const bool sets_age = type == VariableType::age && change.assignment == Assignment::set;
  if (dice.sides > info(type).most_sides) {
    throw RuleMistake(range, "Dice for the type " + std::string(info(type).name) + " go up to " +
                                 std::to_string(info(type).most_sides) + ".");
  }
  if (sets_age && !dice.from_zero) {
    throw RuleMistake(range, "D counts from 1, but an age starts at 18. Write R" + std::to_string(dice.sides) +
                                 " for 18 to " + std::to_string(dice.sides) + ".");
  }
  change.source = Source::roll;
  change.operands = {{.value = sets_age ? info(type).least : dice.from_zero ? 0 : 1}, {.value = dice.sides}};
}

}  // namespace dlg
