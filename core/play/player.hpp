#pragma once

// Plays a story by a writer's inputs, and records them. The same seed, what-if and inputs always give the same run.

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "core/play/replay_code.hpp"
#include "core/play/runner.hpp"

namespace dlg {

// A variable, or a key that the script uses and nothing describes.
struct StateEntry {
  std::string name;
  // Nothing for an undescribed key, and `value` then too unless it was set by hand.
  std::optional<VariableType> type;
  std::optional<std::string> value;
  // Empty where the value must be typed.
  std::vector<std::string> choices;
};

// An input that cannot be taken now. Its message says why.
struct PlayMistake : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

struct ReplayOptions {
  // What the message about a misfit calls the inputs.
  std::string name = "The run";
  // Called after each input that fits.
  std::function<void()> after_each;
  // The inputs that are left are not given.
  std::stop_token stop;
};

class Player {
 public:
  // Plays up to the first menu. Throws WhatIfMistake.
  Player(Flow flow, std::uint64_t seed, const WhatIf& what_if = {});

  // Plays on to the next menu. Throws PlayMistake, and then changes nothing.
  void give(PlayInput input);
  // Gives the inputs for as long as they fit. If one does not, says which and why.
  std::optional<std::string> replay(std::span<const PlayInput> inputs, const ReplayOptions& options = {});

  const Story& story() const { return runner_.story(); }
  // All that was played, before any Back as well.
  const std::vector<PlayEvent>& transcript() const { return runner_.transcript(); }
  // Every option of the menu that is waiting, as written. Empty once the run has ended or was stopped.
  const std::vector<MenuOption>& menu() const { return runner_.menu(); }
  // For a closed option of that menu, from 0: "CanBuy is false (coins = 2)".
  std::string why_closed(std::size_t index) const;
  // The first jumps to other scripts that were passed over on the way from the menu before.
  const std::vector<Departure>& departures() const { return runner_.departures(); }
  std::optional<SceneId> ending() const;
  bool can_go_back() const { return !answered_.empty(); }
  std::vector<StateEntry> state() const;
  const Recording& recording() const { return recording_; }

 private:
  // The choice as it is recorded.
  PlayInput choose(const PlayInput& choice);
  std::size_t option_for(const PlayInput& choice) const;
  void go_back();
  void set(const PlayInput& setting);

  Runner runner_;
  // Each with whether it is used as a condition.
  std::map<std::string_view, bool> undescribed_keys_;
  Recording recording_;
  std::vector<Runner::Checkpoint> answered_;
};

}  // namespace dlg
