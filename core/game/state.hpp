#pragma once

// Running a game's rules. Nothing here takes an operand that is still a parameter: see call.hpp.

#include <functional>
#include <string>
#include <vector>

#include "core/game/game.hpp"

namespace dlg {

// By slot.
using State = std::vector<Value>;

State starting_state(const Game& game);

bool holds(const Game& game, const Test& test, const State& state);
// Calls back with every slot that a test can read, and the comparison that reads it, if one does.
void for_each_read(const Game& game, const Test& test, const std::function<void(Slot, const Test*)>& visit);

struct Outcome {
  Value value = 0;
  double probability = 1;
};

// What a change's right side can come to. A roll too wide to count gives the largest count that there is.
std::uint64_t outcome_count(const VariableChange& change);
Outcome outcome(const VariableChange& change, const State& state, std::uint64_t index);
// The outcome that a number in [0, 1) picks.
std::uint64_t drawn_outcome(const VariableChange& change, const State& state, double number);

// Assigns, adds or subtracts the value, and holds the result in the variable's range.
void apply_change(const Game& game, const VariableChange& change, Value value, State& state);

// As a writer would type it, without quotes.
std::string format_value(Family family, Value value, const Texts& texts);
std::optional<Value> read_value(Family family, std::string_view text, Texts& texts);

}  // namespace dlg
