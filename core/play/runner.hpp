#pragma once

// Drives a story from one menu to the next, and writes down what happens. Each draw, each random value and each
// undescribed condition takes the generator's next number, in the order in which play meets them. Stored replay codes
// depend on that order.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/machine/machine.hpp"
#include "core/odds/generator.hpp"
#include "core/play/recording.hpp"
#include "core/play/transcript.hpp"

namespace dlg {

struct MenuOption {
  Location place;
  std::string label;
  bool is_open = true;
  std::vector<StyledPart> styles;
};

class Runner {
 public:
  // The answers to a fork's undescribed conditions.
  using Guesses = std::map<KeyId, bool>;

  // How things stood at a menu. The state is not kept, since the changes after it can be undone.
  struct Checkpoint {
    OpId menu = 0;
    Guesses guesses;
    std::size_t changes = 0;
    std::size_t lasting_calls = 0;
  };

  // This and the next three play on until a menu is waiting, or the run has ended or was stopped. Of the recording,
  // only the seed and the luck count here.
  Runner(Story story, const Recording& recording);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  // An open option of the menu, from 0.
  Checkpoint choose(std::size_t index);
  void go_back(Checkpoint earlier);
  // Throws WhatIfMistake, and then changes nothing.
  void set(const std::string& key, const std::string& value);

  const Story& story() const { return story_; }
  const Situation& now() const { return now_; }
  const std::vector<MenuOption>& menu() const { return menu_; }
  const std::vector<PlayEvent>& transcript() const { return transcript_; }
  // The first jump that was passed over only because no start is named.
  const std::optional<StepRef>& missed_jump() const { return missed_jump_; }

 private:
  // A once-per-game command that ran, which Back does not undo, with the values that it drew.
  struct LastingCall {
    CallId call = 0;
    std::vector<Value> rolls;
  };

  void play_on();
  // These say whether play goes on without asking.
  bool may_go_on(std::map<OpId, std::pair<std::uint64_t, std::uint64_t>>& seen, std::size_t steps);
  bool take_fork();
  void pass_mark();
  void end_run();

  bool guess(KeyId key);
  void offer_menu(const ForkReading& reading);
  Value draw_arm(const ForkReading& reading);
  void play_line(StepRef at);
  void pass_over(StepRef jump);
  // What it changed, or why it did nothing.
  std::string run_call(CallId id);
  // Does work that may change the slots, and notes what they were.
  template <typename Work>
  void changing(const std::vector<Slot>& slots, const Work& work);

  std::string shown_value(NodeRef call) const;
  Location here() const { return story_.places.location_of(story_.places.step_of(now_.op)); }
  // The outcome that the next number gives by `pick`, unless luck has fixed one that `is_possible`.
  template <typename Pick, typename IsPossible>
  std::uint64_t next_outcome(const Pick& pick, const IsPossible& is_possible);

  Story story_;
  const Program& program_ = story_.program;
  // By operation: whether any route leads on to a menu, an ending or a halt.
  std::vector<bool> can_rest_;
  Generator generator_;
  Luck luck_;
  bool passes_spoiled_draws_;
  std::uint64_t numbers_drawn_ = 0;
  // Whether luck has fixed an outcome since the last event that could say so.
  bool was_fixed_ = false;

  Situation now_;
  // Every slot that was changed, with its value before, and a hash of the state that they have come to.
  std::vector<std::pair<Slot, Value>> changes_;
  std::uint64_t state_hash_ = 0;
  Guesses guesses_;
  std::vector<MenuOption> menu_;
  std::vector<LastingCall> lasting_;
  std::optional<StepRef> missed_jump_;
  std::vector<PlayEvent> transcript_;
};

}  // namespace dlg
