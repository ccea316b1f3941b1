#pragma once

// Plays a story by a writer's inputs, and records them. The same recording always gives the same run.

#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "core/play/recognition.hpp"
#include "core/play/runner.hpp"
#include "core/story/settable.hpp"

namespace dlg {

// An input that cannot be taken now. Its message says why.
struct PlayMistake : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

constexpr std::string_view another_story = "This replay code is from another story, so none of its choices are made.";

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
  // Starts the recording's run in the story of the script at `path`, and plays up to the first menu. Its inputs are
  // not given. A recording of another story lends only its seed. Throws WhatIfMistake.
  Player(const World& world, const std::string& path, const Recording& start, const std::stop_token& stop = {});
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  bool is_of_another_story() const { return is_of_another_story_; }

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
  const std::optional<StepRef>& missed_jump() const { return runner_.missed_jump(); }
  // Whether that jump would have found its script.
  bool has_missed_script(const Files& files) const;
  bool has_ended() const { return story().program.ops[runner_.now().op].kind == Op::Kind::ending; }
  bool can_go_back() const { return !answered_.empty(); }
  const std::vector<Settable>& settables() const { return settables_; }
  // Nothing for an undescribed key that was not set by hand.
  std::optional<std::string> value_of(std::string_view key) const {
    return story().shown_value(key, runner_.now().state);
  }
  const Recording& recording() const { return recording_; }

 private:
  Story story_for(const World& world, const std::string& path, const std::stop_token& stop);
  // The choice as it is recorded.
  PlayInput choose(const PlayInput& choice);
  std::size_t option_for(const PlayInput& choice);
  void go_back();
  void set(const PlayInput& setting);

  Recording recording_;
  bool is_of_another_story_ = false;
  Runner runner_;
  MenuFinder menus_{story()};
  std::vector<Settable> settables_ = settables_of(story());
  std::vector<Runner::Checkpoint> answered_;
};

}  // namespace dlg
