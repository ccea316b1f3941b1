#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/game/state.hpp"

namespace dlg {

// A described command with a script's arguments in the places of its parameters.
struct Call {
  // Its command's.
  Slot spent = 0;
  Repeat repeat = Repeat::always;
  std::optional<Expression> condition;
  // The dice of a sum come before it, each as a change of its own.
  std::vector<VariableChange> changes;

  bool would_run(const Game& game, const State& state) const {
    return state[spent] == 0 && (!condition || holds(game, *condition, state));
  }

  bool operator==(const Call&) const = default;
};

// Why an argument, or a member of a family, does not fit its entry.
struct Misfit {
  // A clause.
  std::string reason;
  std::optional<std::size_t> argument;
  // What could stand in that argument's place.
  std::optional<std::string> meant;
};

struct Binding {
  std::optional<Call> call;
  // With no call, the one reason for that. With one, the arguments that are none of a dropdown's choices.
  std::vector<Misfit> misfits;
};

}  // namespace dlg
