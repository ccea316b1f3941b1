#pragma once

#include <span>
#include <string>
#include <variant>

#include "core/game/state.hpp"

namespace dlg {

// A described command with a script's arguments in the places of its parameters.
struct Call {
  std::uint32_t command = 0;
  Repeat repeat = Repeat::always;
  std::optional<Test> condition;
  std::vector<VariableChange> changes;

  bool would_run(const Game& game, const State& state) const;
  bool operator==(const Call&) const = default;
};

// The call, or else why the arguments do not fit, as a clause. The command is one of the game's.
std::variant<Call, std::string> bind_call(const Game& game, const Command& command,
                                          std::span<const std::string_view> arguments, Texts& texts);

// What is wrong with a roll or a chance whose numbers are all known, if anything is.
std::optional<std::string> fault_in_numbers(const VariableChange& change);

}  // namespace dlg
