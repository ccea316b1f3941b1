#pragma once

// Running a game's rules.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game.hpp"

namespace dlg {

// By slot.
using State = std::vector<Value>;

State starting_state(const Game& game);

// Arithmetic stops at the least and the greatest number.
Value saturated_sum(Value a, Value b);
Value saturated_product(Value a, Value b);

Value evaluate_parts(const Game& game, const Expression& expression, const State& state);

inline Value evaluate(const Game& game, const Expression& expression, const State& state) {
  return expression.op == Operation::variable ? state[expression.value]
         : expression.is_literal()            ? expression.value
                                              : evaluate_parts(game, expression, state);
}

inline bool holds(const Game& game, const Expression& test, const State& state) {
  return evaluate(game, test, state) != 0;
}

// Hears of a slot, and of the literal with which it is compared, if that is all that is asked of it.
using ReadVisitor = std::function<void(Slot, std::optional<Value> literal)>;

void for_each_read(const Game& game, const Expression& expression, const ReadVisitor& visit);

// Whether some command changes what it reads.
bool can_change(const Game& game, const Expression& expression);

struct Outcome {
  Value value = 0;
  double probability = 1;
};

// What a change's right side can come to. A roll too wide to count gives the largest count that there is.
std::uint64_t outcome_count(const VariableChange& change);
Outcome outcome(const Game& game, const VariableChange& change, const State& state, std::uint64_t index);
// The outcome that a number in [0, 1) picks.
std::uint64_t drawn_outcome(const Game& game, const VariableChange& change, const State& state, double number);

// What a variable becomes when the value is assigned, added or subtracted, held in its range.
Value changed(const Game& game, const VariableChange& change, Value before, Value value);

inline void apply_change(const Game& game, const VariableChange& change, Value value, State& state) {
  state[change.variable] = changed(game, change, state[change.variable], value);
}

// As a writer would type it, without quotes.
std::string format_value(Sort sort, Value value, const Texts& texts);
std::optional<Value> read_value(Sort sort, std::string_view text, Texts& texts);

}  // namespace dlg
