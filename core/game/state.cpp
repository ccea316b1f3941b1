#include "core/game/state.hpp"

#include <algorithm>
#include <limits>

namespace dlg {
namespace {

using ValueLimits = std::numeric_limits<Value>;

bool compare(Operation op, Value left, Value right) {
  switch (op) {
    case Operation::equal:
      return left == right;
    case Operation::unequal:
      return left != right;
    case Operation::less:
      return left < right;
    case Operation::at_most:
      return left <= right;
    case Operation::greater:
      return left > right;
    default:
      return left >= right;
  }
}

}  // namespace

State starting_state(const Game& game) {
  State state(game.variables.size());
  std::ranges::transform(game.variables, state.begin(), &Variable::start);
  return state;
}

Value saturated_sum(Value a, Value b) {
  Value sum = 0;
  return !__builtin_add_overflow(a, b, &sum) ? sum : b > 0 ? ValueLimits::max() : ValueLimits::min();
}

Value saturated_product(Value a, Value b) {
  Value product = 0;
  return !__builtin_mul_overflow(a, b, &product) ? product
         : (a > 0) == (b > 0)                    ? ValueLimits::max()
                                                 : ValueLimits::min();
}

Value evaluate_parts(const Game& game, const Expression& expression, const State& state) {
  const auto of = [&](const Expression& part) { return evaluate(game, part, state); };
  const std::vector<Expression>& parts = expression.parts;
  switch (expression.op) {
    case Operation::key:
      return of(game.keys[expression.value].expression);
    case Operation::available: {
      const Command& command = game.commands[expression.value];
      return state[command.spent] == 0 ? (command.condition ? of(*command.condition) : 1) : 0;
    }
    case Operation::negation:
      return 1 - of(parts[0]);
    case Operation::opposite:
      return saturated_product(of(parts[0]), -1);
    case Operation::all:
    case Operation::any: {
      const Value decisive = expression.op == Operation::any ? 1 : 0;
      for (const Expression& part : parts) {
        if (of(part) == decisive) {
          return decisive;
        }
      }
      return 1 - decisive;
    }
    case Operation::sum:
    case Operation::product: {
      Value whole = of(parts[0]);
      for (const Expression& part : std::span(parts).subspan(1)) {
        whole = (expression.op == Operation::sum ? saturated_sum : saturated_product)(whole, of(part));
      }
      return whole;
    }
    default:
      return compare(expression.op, of(parts[0]), of(parts[1])) ? 1 : 0;
  }
}

void for_each_read(const Game& game, const Expression& expression, const ReadVisitor& visit) {
  if (expression.op == Operation::variable) {
    visit(static_cast<Slot>(expression.value), std::nullopt);
  } else if (expression.op == Operation::key) {
    for_each_read(game, game.keys[expression.value].expression, visit);
  } else if (expression.op == Operation::available) {
    const Command& command = game.commands[expression.value];
    visit(command.spent, std::nullopt);
    if (command.condition) {
      for_each_read(game, *command.condition, visit);
    }
  }
  const auto literal = is_comparison(expression.op) ? std::ranges::find_if(expression.parts, &Expression::is_literal)
                                                    : expression.parts.end();
  for (const Expression& part : expression.parts) {
    if (part.op == Operation::variable && literal != expression.parts.end()) {
      visit(static_cast<Slot>(part.value), literal->value);
    } else {
      for_each_read(game, part, visit);
    }
  }
}

bool can_change(const Game& game, const Expression& expression) {
  bool can = false;
  for_each_read(game, expression, [&](Slot slot, auto /*literal*/) { can = can || game.variables[slot].can_change; });
  return can;
}

std::uint64_t outcome_count(const VariableChange& change) {
  if (change.source != Source::roll) {
    return change.source == Source::chance ? 2 : change.operands.size();
  }
  const std::uint64_t span =
      static_cast<std::uint64_t>(change.operands[1].value) - static_cast<std::uint64_t>(change.operands[0].value);
  return std::max(span, span + 1);
}

Outcome outcome(const Game& game, const VariableChange& change, const State& state, std::uint64_t index) {
  if (change.source == Source::chance) {
    const Value percent = std::clamp<Value>(evaluate(game, change.operands[0], state), 0, 100);
    return {index == 0 ? 1 : 0, static_cast<double>(index == 0 ? percent : 100 - percent) / 100};
  }
  const Value value = change.source == Source::roll
                          ? static_cast<Value>(static_cast<std::uint64_t>(change.operands[0].value) + index)
                          : evaluate(game, change.operands[index], state);
  return {value, 1 / static_cast<double>(outcome_count(change))};
}

std::uint64_t drawn_outcome(const Game& game, const VariableChange& change, const State& state, double number) {
  if (change.source == Source::chance) {
    return number < outcome(game, change, state, 0).probability ? 0 : 1;
  }
  const std::uint64_t count = outcome_count(change);
  return std::min(count - 1, static_cast<std::uint64_t>(number * static_cast<double>(count)));
}

Value changed(const Game& game, const VariableChange& change, Value before, Value value) {
  if (change.assignment == Assignment::add) {
    value = saturated_sum(before, value);
  } else if (change.assignment == Assignment::subtract) {
    // The least number has no opposite.
    value = value == ValueLimits::min() ? saturated_sum(saturated_sum(before, ValueLimits::max()), 1)
                                        : saturated_sum(before, -value);
  }
  const Variable& variable = game.variables[change.variable];
  return std::clamp(value, variable.least, variable.most);
}

std::string format_value(Sort sort, Value value, const Texts& texts) {
  return sort == Sort::whole ? std::to_string(value) : sort == Sort::text ? texts.at(value) : value != 0 ? "yes" : "no";
}

std::optional<Value> read_value(Sort sort, std::string_view text, Texts& texts) {
  if (sort == Sort::truth) {
    return read_truth(text);
  }
  return sort == Sort::whole ? read_whole(text) : texts.number_of(text);
}

}  // namespace dlg
