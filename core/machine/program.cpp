#include "core/machine/program.hpp"

namespace dlg {

std::optional<bool> Program::truth(KeyId key, const State& state) const {
  const std::optional<Test>& test = keys[key].test;
  return test ? std::optional(holds(*game, *test, state)) : std::nullopt;
}

std::optional<double> Program::weight(KeyId key, const State& state) const {
  const KeyMeaning& meaning = keys[key];
  return meaning.weight_variable ? static_cast<double>(state[*meaning.weight_variable]) : meaning.fixed_weight;
}

void Program::for_each_input(OpId op, const std::function<void(Slot, const Test*)>& visit) const {
  if (ops[op].kind == Op::Kind::change) {
    for_each_read(*game, {.operands = change_of(op).operands}, visit);
  } else if (ops[op].kind == Op::Kind::gate) {
    visit(game->spent_slot(call_of(op).command), nullptr);
    if (const std::optional<Test>& condition = call_of(op).condition) {
      for_each_read(*game, *condition, visit);
    }
  } else if (ops[op].is_fork()) {
    for (const Arm& arm : arms_of(op)) {
      if (arm.condition && keys[*arm.condition].test) {
        for_each_read(*game, *keys[*arm.condition].test, visit);
      }
      if (arm.weight_key && keys[*arm.weight_key].weight_variable) {
        visit(*keys[*arm.weight_key].weight_variable, nullptr);
      }
    }
  }
}

}  // namespace dlg
