#pragma once

// A script's flow, with its keys and commands given the game's meanings: all that a run depends on.

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/game/call.hpp"
#include "core/odds/flow.hpp"
#include "core/odds/graph.hpp"

namespace dlg {

struct WhatIf {
  // An anchor, with or without its `#`. Empty for the top.
  std::string from;
  // Keys with their values as typed: a variable's start, a fixed answer for an undescribed key, or `spent` for the
  // `Name()` of a command that runs once.
  std::vector<std::pair<std::string, std::string>> settings;

  std::string_view anchor() const { return std::string_view(from).substr(from.starts_with('#') ? 1 : 0); }
  bool operator==(const WhatIf&) const = default;
};

// A what-if that does not fit the script or the game. Its message says why.
struct WhatIfMistake : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

// How the game answers a key. What is missing is undescribed, or is not of the type that is asked for.
struct KeyMeaning {
  std::optional<Test> test;
  std::optional<Slot> weight_variable;
  std::optional<double> fixed_weight;
};

class Story {
 public:
  // Throws WhatIfMistake.
  Story(Flow script, const WhatIf& what_if);

  const Game& game() const { return *flow.snapshot.config.editor->game; }

  // Changes `state` as a what-if's setting says, or fixes an undescribed key from now on. Throws WhatIfMistake.
  void set(std::string_view key, std::string_view value, State& state);

  // Nothing where the key is undescribed.
  std::optional<bool> truth(KeyId key, const State& state) const;
  std::optional<double> weight(KeyId key, const State& state) const;
  // A query's answer.
  std::optional<std::string> shown_value(std::string_view key, const State& state) const;

  // One for each of commands_of() a line, and null where the command is undescribed.
  std::span<const std::shared_ptr<const Call>> calls_at(StepId line) const { return calls_[line]; }

  // Equal for two versions of a script that have the same steps and arms and the same odds, as after rewording.
  std::string fingerprint() const;

  Flow flow;
  Texts texts;
  std::vector<KeyMeaning> meanings;
  // The undescribed keys that were set by hand.
  std::map<std::string, std::string, std::less<>> fixed;
  StepId start = 0;
  State start_state;

 private:
  void bind_calls();
  void spend(const Command& command, std::string_view value, State& state) const;
  void fix_key(std::string_view key, std::string_view value);

  Rows<std::shared_ptr<const Call>> calls_;
};

// Where a run starts for a what-if's anchor. Throws WhatIfMistake.
StepId start_of(const Flow& flow, std::string_view anchor);

// The setting by which a command that runs once has already run.
std::pair<std::string, std::string> spent_setting(const Command& command);

std::vector<std::string_view> arguments_of(NodeRef command);

// By any described command.
bool is_ever_changed(const Game& game, Slot variable);

}  // namespace dlg
