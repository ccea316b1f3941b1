#include "core/machine/program.hpp"

namespace dlg {

std::optional<bool> Program::truth(KeyId key, const State& state) const {
  const std::optional<Expression>& test = keys[key].test;
  return test ? std::optional(holds(*game, *test, state)) : std::nullopt;
}

std::optional<double> Program::weight(KeyId key, const State& state) const {
  const KeyMeaning& meaning = keys[key];
  return meaning.weight ? static_cast<double>(evaluate(*game, *meaning.weight, state)) : meaning.fixed_weight;
}

void Program::for_each_input(OpId op, const ReadVisitor& visit) const {
  const auto read = [&](const std::optional<Expression>& expression) {
    if (expression) {
      for_each_read(*game, *expression, visit);
    }
  };
  if (ops[op].kind == Op::Kind::change) {
    for (const Expression& operand : change_of(op).operands) {
      for_each_read(*game, operand, visit);
    }
  } else if (ops[op].kind == Op::Kind::gate) {
    visit(call_of(op).spent, std::nullopt);
    read(call_of(op).condition);
  }
  for (const Arm& arm : ops[op].is_fork() ? arms_of(op) : std::span<const Arm>()) {
    if (arm.condition) {
      read(keys[*arm.condition].test);
    }
    if (arm.weight_key) {
      read(keys[*arm.weight_key].weight);
    }
  }
}

}  // namespace dlg
