#include "core/game/state.hpp"

#include <algorithm>
#include <limits>

namespace dlg {
namespace {

using Limits = std::numeric_limits<Value>;

Value value_of(const Operand& operand, const State& state) {
  return operand.kind == Operand::Kind::variable ? state[operand.value] : operand.value;
}

Value saturated_sum(Value a, Value b) {
  if (b > 0 ? a > Limits::max() - b : a < Limits::min() - b) {
    return b > 0 ? Limits::max() : Limits::min();
  }
  return a + b;
}

bool compare(TestOp op, Value left, Value right) {
  switch (op) {
    case TestOp::equal:
      return left == right;
    case TestOp::unequal:
      return left != right;
    case TestOp::less:
      return left < right;
    case TestOp::at_most:
      return left <= right;
    case TestOp::greater:
      return left > right;
    default:
      return left >= right;
  }
}

}  // namespace

State starting_state(const Game& game) {
  State state(game.variables.size() + game.commands.size());
  std::ranges::transform(game.variables, state.begin(), &Variable::start);
  return state;
}

bool holds(const Game& game, const Test& test, const State& state) {
  const auto part_holds = [&](const Test& part) { return holds(game, part, state); };
  switch (test.op) {
    case TestOp::truth:
      return test.operands.empty() ? part_holds(*game.keys[test.index].test) : value_of(test.operands[0], state) != 0;
    case TestOp::available: {
      const std::optional<Test>& condition = game.commands[test.index].condition;
      return state[game.spent_slot(test.index)] == 0 && (!condition || part_holds(*condition));
    }
    case TestOp::negation:
      return !part_holds(test.parts[0]);
    case TestOp::all:
      return std::ranges::all_of(test.parts, part_holds);
    case TestOp::any:
      return std::ranges::any_of(test.parts, part_holds);
    default:
      return compare(test.op, value_of(test.operands[0], state), value_of(test.operands[1], state));
  }
}

void for_each_read(const Game& game, const Test& test, const std::function<void(Slot, const Test*)>& visit) {
  if (test.op == TestOp::available) {
    visit(game.spent_slot(test.index), nullptr);
    if (const std::optional<Test>& condition = game.commands[test.index].condition) {
      for_each_read(game, *condition, visit);
    }
  } else if (test.op == TestOp::truth && test.operands.empty()) {
    for_each_read(game, *game.keys[test.index].test, visit);
  }
  for (const Operand& operand : test.operands) {
    if (operand.kind == Operand::Kind::variable) {
      visit(static_cast<Slot>(operand.value), test.op == TestOp::truth ? nullptr : &test);
    }
  }
  for (const Test& part : test.parts) {
    for_each_read(game, part, visit);
  }
}

std::uint64_t outcome_count(const VariableChange& change) {
  if (change.source != Source::roll) {
    return change.source == Source::chance ? 2 : change.operands.size();
  }
  const std::uint64_t span =
      static_cast<std::uint64_t>(change.operands[1].value) - static_cast<std::uint64_t>(change.operands[0].value);
  return std::max(span, span + 1);
}

Outcome outcome(const VariableChange& change, const State& state, std::uint64_t index) {
  if (change.source == Source::chance) {
    const Value percent = std::clamp<Value>(value_of(change.operands[0], state), 0, 100);
    return {index == 0 ? 1 : 0, static_cast<double>(index == 0 ? percent : 100 - percent) / 100};
  }
  const Value value = change.source == Source::roll
                          ? static_cast<Value>(static_cast<std::uint64_t>(change.operands[0].value) + index)
                          : value_of(change.operands[index], state);
  return {value, 1 / static_cast<double>(outcome_count(change))};
}

std::uint64_t drawn_outcome(const VariableChange& change, const State& state, double number) {
  if (change.source == Source::chance) {
    return number < outcome(change, state, 0).probability ? 0 : 1;
  }
  const std::uint64_t count = outcome_count(change);
  return std::min(count - 1, static_cast<std::uint64_t>(number * static_cast<double>(count)));
}

void apply_change(const Game& game, const VariableChange& change, Value value, State& state) {
  Value& variable = state[change.variable];
  if (change.assignment == Assignment::add) {
    value = saturated_sum(variable, value);
  } else if (change.assignment == Assignment::subtract) {
    // The least number has no opposite.
    value = value == Limits::min() ? saturated_sum(saturated_sum(variable, Limits::max()), 1)
                                   : saturated_sum(variable, -value);
  }
  const TypeInfo& type = info(game.variables[change.variable].type);
  variable = std::clamp(value, type.least, type.most);
}

std::string format_value(Family family, Value value, const Texts& texts) {
  return family == Family::whole  ? std::to_string(value)
         : family == Family::text ? texts.at(value)
         : value != 0             ? "yes"
                                  : "no";
}

std::optional<Value> read_value(Family family, std::string_view text, Texts& texts) {
  if (family == Family::truth) {
    return read_truth(text);
  }
  return family == Family::whole ? read_whole(text) : texts.number_of(text);
}

}  // namespace dlg
