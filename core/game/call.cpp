#include "core/game/call.hpp"

#include <algorithm>

#include "core/catalog/diagnostic.hpp"

namespace dlg {
namespace {

class Binder {
 public:
  Binder(const Command& command, std::span<const std::string_view> arguments, Texts& texts)
      : command_(command), arguments_(arguments), texts_(texts) {}

  void fill(std::vector<Operand>& operands) {
    for (Operand& operand : operands) {
      if (operand.kind != Operand::Kind::parameter) {
        continue;
      }
      const std::optional<Value> value = read_value(operand.family, arguments_[operand.value], texts_);
      if (!value && !fault) {
        fault = excerpt(command_.parameters[operand.value]) + " must be " +
                (operand.family == Family::whole ? "a whole number" : "yes or no") + ", and " +
                in_quotes(arguments_[operand.value]) + " is not";
      }
      operand = {Operand::Kind::literal, operand.family, value.value_or(0)};
    }
  }

  void fill(Test& test) {
    fill(test.operands);
    for (Test& part : test.parts) {
      fill(part);
    }
  }

  std::optional<std::string> fault;

 private:
  const Command& command_;
  std::span<const std::string_view> arguments_;
  Texts& texts_;
};

}  // namespace

bool Call::would_run(const Game& game, const State& state) const {
  return state[game.spent_slot(command)] == 0 && (!condition || holds(game, *condition, state));
}

std::variant<Call, std::string> bind_call(const Game& game, const Command& command,
                                          std::span<const std::string_view> arguments, Texts& texts) {
  if (const std::size_t wanted = command.parameters.size(); arguments.size() != wanted) {
    return "it takes " + (wanted == 0 ? "no" : std::to_string(wanted)) + (wanted == 1 ? " argument" : " arguments") +
           ", and is given " + (arguments.empty() ? "none" : std::to_string(arguments.size()));
  }
  Call call{static_cast<std::uint32_t>(&command - game.commands.data()), command.repeat, command.condition,
            command.changes};
  Binder binder(command, arguments, texts);
  if (call.condition) {
    binder.fill(*call.condition);
  }
  for (VariableChange& change : call.changes) {
    binder.fill(change.operands);
    if (!binder.fault) {
      binder.fault = fault_in_numbers(change);
    }
  }
  if (binder.fault) {
    return *binder.fault;
  }
  return call;
}

std::optional<std::string> fault_in_numbers(const VariableChange& change) {
  if (!std::ranges::all_of(change.operands,
                           [](const Operand& operand) { return operand.kind == Operand::Kind::literal; })) {
    return std::nullopt;
  }
  const Value first = change.operands.front().value;
  const Value last = change.operands.back().value;
  if (change.source == Source::roll && first > last) {
    return "there is no number from " + std::to_string(first) + " up to " + std::to_string(last) + " to roll";
  }
  if (change.source == Source::chance && (first < 0 || first > 100)) {
    return "a chance goes from 0 to 100, and " + std::to_string(first) + " is outside that";
  }
  return std::nullopt;
}

}  // namespace dlg
