#include "core/game/rule_checker.hpp"

#include <algorithm>
#include <limits>

#include "core/catalog/diagnostic.hpp"

namespace dlg {
namespace {

constexpr std::size_t max_dice_in_change = 100;

Expression folded(Expression expression, const Game& game) {
  return std::ranges::all_of(expression.parts, &Expression::is_literal)
             ? Expression{.value = evaluate(game, expression, {})}
             : expression;
}

// `coins = coins - 1` is `coins -= 1`, which the solver can follow at any size.
void shorten(VariableChange& change, const Game& game) {
  Expression& sum = change.operands[0];
  const auto own = std::ranges::find(sum.parts, Expression{Operation::variable, change.variable});
  if (change.assignment == Assignment::set && sum.op == Operation::sum && own != sum.parts.end()) {
    sum.parts.erase(own);
    sum = folded(sum, game);
    change.assignment = Assignment::add;
  }
}

}  // namespace

Key RuleChecker::check_key() {
  const Term& term = *entry_.syntax.condition;
  const bool is_bit = term.kind == Term::Kind::number && read_truth(term.text);
  const Sort sort = is_bit ? Sort::truth : sort_of(term).value_or(Sort::whole);
  return {value_of(term, sort, "this key is " + sort_name(sort)), sort, is_bit, size_};
}

Command RuleChecker::check_command() {
  std::optional<Expression> condition;
  if (entry_.syntax.condition) {
    condition = test_of(*entry_.syntax.condition);
  }
  return {0, entry_.syntax.repeat, unknowns_ == 0 ? std::move(condition) : std::nullopt, size_};
}

Call RuleChecker::check_call() {
  const std::uint32_t command = *builder_.need_command(entry_.name, {});
  Call call{builder_.game().commands[command].spent, entry_.syntax.repeat};
  if (entry_.syntax.condition) {
    call.condition = test_of(*entry_.syntax.condition);
  }
  for (const ChangeSyntax& change : entry_.syntax.changes) {
    check_change(change);
  }
  call.changes = std::move(changes_);
  return call;
}

std::optional<Sort> RuleChecker::sort_of(const Term& term) {
  switch (term.kind) {
    case Term::Kind::number:
      return Sort::whole;
    case Term::Kind::text:
      return Sort::text;
    case Term::Kind::operation:
      return is_arithmetic(term.op) ? Sort::whole : Sort::truth;
    case Term::Kind::draw:
      return term.source == Source::pick ? std::nullopt
                                         : std::optional(term.source == Source::roll ? Sort::whole : Sort::truth);
    default:
      break;
  }
  if (parameter_of(term) || is_open(term)) {
    const Variable* family = variable_of(term);
    return family != nullptr ? std::optional(family->sort()) : std::nullopt;
  }
  return dice_of(term) ? Sort::whole : meaning_of(term).sort;
}

Expression RuleChecker::value_of(const Term& term, Sort sort, const std::string& place) {
  if (const std::optional<std::size_t> parameter = parameter_of(term)) {
    return argument_of(*parameter, sort);
  }
  const auto refuse = [&](Sort own) {
    fail(term,
         (term.text.empty() ? "This" : in_quotes(name_of(term))) + " is " + sort_name(own) + ", but " + place + ".");
  };
  if (term.kind == Term::Kind::word && !is_open(term) && !dice_of(term)) {
    const Key meaning = meaning_of(term, sort);
    if (!meaning.serves_as(sort)) {
      refuse(meaning.sort);
    }
    count_in(meaning.size, term.range);
    return meaning.expression;
  }
  const bool is_bit = sort == Sort::truth && term.kind == Term::Kind::number && read_truth(term.text);
  if (const std::optional<Sort> own = sort_of(term); own && own != sort && !is_bit) {
    refuse(*own);
  }
  if (term.kind == Term::Kind::operation) {
    return operation_of(term);
  }
  if (is_open(term)) {
    check_pattern(term, sort);
    return {};
  }
  if (term.kind == Term::Kind::word || term.kind == Term::Kind::draw) {
    return rolled(term, sort, place);
  }
  const std::optional<Value> value = read_value(sort, term.text, builder_.texts());
  if (!value) {
    fail(term, in_quotes(term.text) + " cannot be used: numbers here are whole, and have at most 18 digits.");
  }
  return {.value = *value};
}

Expression RuleChecker::test_of(const Term& term) {
  return value_of(term, Sort::truth, "a test needs a yes/no. Compare it with something, as in “coins > 0”");
}

Expression RuleChecker::argument_of(std::size_t parameter, Sort sort) {
  if (!arguments_) {
    ++unknowns_;
    if (sort == Sort::truth) {
      learnt_[parameter].values = {"yes", "no"};
    }
    return {};
  }
  const std::optional<Value> value = read_value(sort, (*arguments_)[parameter], builder_.texts());
  if (!value) {
    throw ArgumentMistake({excerpt(entry_.parameters[parameter].name) + " must be " +
                           (sort == Sort::whole ? "a whole number" : "yes or no") + ", and " +
                           in_quotes((*arguments_)[parameter]) + " is not"});
  }
  return {.value = *value};
}

Expression RuleChecker::operation_of(const Term& term) {
  if (term.op == Operation::available) {
    return available_of(term.parts[0]);
  }
  if (is_comparison(term.op)) {
    return folded(comparison_of(term), builder_.game());
  }
  Expression whole{term.op};
  for (const Term& part : term.parts) {
    whole.parts.push_back(is_arithmetic(term.op) ? value_of(part, Sort::whole, "arithmetic takes numbers")
                                                 : test_of(part));
  }
  return folded(std::move(whole), builder_.game());
}

Expression RuleChecker::comparison_of(const Term& term) {
  const Term& left = term.parts[0];
  const Term& right = term.parts[1];
  const bool orders = term.op != Operation::equal && term.op != Operation::unequal;
  const std::optional<Sort> first = orders ? Sort::whole : sort_of(left);
  const std::optional<Sort> second = orders ? Sort::whole : sort_of(right);
  // A literal gives way to a name, since a bare 1 or 0 can also be a yes/no.
  const bool gives_way = left.parts.empty() && left.kind != Term::Kind::word && right.kind == Term::Kind::word;
  const Sort sort = ((!first || gives_way) && second ? second : first).value_or(Sort::text);
  const std::string place = orders ? "only numbers can be less or greater" : "it is compared with " + sort_name(sort);
  Expression comparison{term.op, 0, {value_of(left, sort, place), value_of(right, sort, place)}};
  doubt_choice(left, right);
  doubt_choice(right, left);
  return comparison;
}

// Dice or a draw inside a larger value.
Expression RuleChecker::rolled(const Term& term, Sort sort, const std::string& place) {
  if (!dice_) {
    fail(term, "Dice can only be rolled into a variable, as in “set roll = " +
                   (term.text.empty() ? "D6" : excerpt(term.text)) + "”. Use that variable here.");
  }
  const std::optional<Dice> dice = dice_of(term);
  VariableChange change = dice ? roll_of(term, VariableType::number, Assignment::set) : draw_of(term, sort, place);
  Expression sum{Operation::sum};
  for (Value count = dice ? dice->count : 1; count > 0; --count) {
    if (*dice_ == max_dice_in_change) {
      fail(term, "One change can roll at most " + std::to_string(max_dice_in_change) + " dice.");
    }
    change.variable = builder_.need_die((*dice_)++);
    changes_.push_back(change);
    sum.parts.push_back({Operation::variable, change.variable});
  }
  return sum.parts.size() == 1 ? sum.parts[0] : sum;
}

VariableChange RuleChecker::draw_of(const Term& term, Sort sort, const std::string& place) {
  if (term.source == Source::chance && (sort != Sort::truth || term.parts.size() != 1)) {
    fail(term, sort != Sort::truth ? "A chance gives a yes/no, but " + place + "."
                                   : "A chance takes one number, as in chance(30).");
  }
  VariableChange change{.source = term.source};
  const std::size_t unknowns = unknowns_;
  for (const Term& part : term.parts) {
    change.operands.push_back(term.source == Source::chance ? value_of(part, Sort::whole, "a chance takes a number")
                                                            : value_of(part, sort, place));
  }
  const bool is_fixed = std::ranges::all_of(change.operands, &Expression::is_literal);
  if (term.source == Source::roll && (term.parts.size() != 2 || !is_fixed)) {
    fail(term, "A roll takes two numbers, its least and its greatest, as in roll(1, 6).");
  }
  if (is_fixed && unknowns == unknowns_) {
    check_ends(change, term);
  }
  return change;
}

VariableChange RuleChecker::roll_of(const Term& term, VariableType type, Assignment assignment) const {
  const Dice dice = *dice_of(term);
  const bool sets_age = type == VariableType::age && assignment == Assignment::set;
  if (dice.sides > info(type).most_sides) {
    fail(term, "Dice for the type " + std::string(info(type).name) + " go up to " +
                   std::to_string(info(type).most_sides) + ".");
  }
  if (sets_age && !dice.from_zero) {
    fail(term, "D counts from 1, but an age starts at 18. Write R" + std::to_string(dice.sides) + " for 18 to " +
                   std::to_string(dice.sides) + ".");
  }
  const Value least = sets_age ? info(type).least : dice.from_zero ? 0 : 1;
  VariableChange change{.source = Source::roll, .operands = {{.value = least}, {.value = dice.sides}}};
  check_ends(change, term);
  return change;
}

void RuleChecker::check_ends(const VariableChange& change, const Term& term) const {
  const Value first = change.operands.front().value;
  const Value last = change.operands.back().value;
  std::string fault;
  if (change.source == Source::roll && first > last) {
    fault = "there is no number from " + std::to_string(first) + " up to " + std::to_string(last) + " to roll";
  } else if (change.source == Source::chance && (first < 0 || first > 100)) {
    fault = "a chance goes from 0 to 100, and " + std::to_string(first) + " is outside that";
  }
  if (!fault.empty()) {
    throw RuleMistake(term.range, (arguments_ ? "" : "This cannot be drawn: ") + fault + ".");
  }
}

void RuleChecker::check_change(const ChangeSyntax& syntax) {
  const auto& [target, assignment, value] = syntax;
  const Variable* variable = variable_of(target);
  const auto slot = builder_.game().variable_names.find(name_of(target));
  if (is_open(target)) {
    check_pattern(target, assignment != Assignment::set      ? Sort::whole
                          : value.kind == Term::Kind::number ? std::nullopt
                                                             : sort_of(value));
    variable = variable_of(target);
  } else if (variable == nullptr || slot == builder_.game().variable_names.end()) {
    fail(target, in_quotes(name_of(target)) + " is not a variable here, and only a variable can be set.");
  }
  const Slot written = is_open(target) ? std::numeric_limits<Slot>::max() : slot->second;
  const std::optional<VariableType> known = variable != nullptr ? std::optional(variable->type) : std::nullopt;
  const Sort sort = known                           ? info(*known).sort
                    : assignment == Assignment::set ? sort_of(value).value_or(Sort::text)
                                                    : Sort::whole;
  const std::string place = excerpt(name_of(target)) + " is " + sort_name(sort);
  const std::optional<Dice> dice = dice_of(value);
  if (sort != Sort::whole && (assignment != Assignment::set || dice || value.source == Source::roll)) {
    Term whole = target;
    whole.range.end = value.range.end;
    fail(whole, "Only a number, a percent or an age takes +=, -= or dice, but " + place + ".");
  }
  dice_ = 0;
  VariableChange change;
  if (dice && dice->count == 1) {
    change = roll_of(value, known.value_or(VariableType::number), assignment);
  } else if (value.kind == Term::Kind::draw && (known || value.source != Source::pick || sort == Sort::whole)) {
    change = draw_of(value, sort, place);
  } else if (value.kind == Term::Kind::draw) {
    // Only the argument will say what sort of thing is picked.
    change.operands.emplace_back();
  } else {
    change.operands.push_back(value_of(value, sort, place));
  }
  for (const Term& part : value.source == Source::pick ? std::span(value.parts) : std::span(&value, 1)) {
    doubt_choice(target, part);
  }
  change.variable = written;
  change.assignment = assignment;
  if (change.source == Source::fixed) {
    shorten(change, builder_.game());
  }
  changes_.push_back(std::move(change));
}

}  // namespace dlg
