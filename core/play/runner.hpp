#pragma once

// Takes a story's steps from one menu to the next, and writes down what happens. Each draw, each random value and each
// undescribed condition takes the generator's next number, in the order in which play meets them. Stored replay codes
// depend on that order.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/check/script_index.hpp"
#include "core/odds/fork.hpp"
#include "core/odds/generator.hpp"
#include "core/play/transcript.hpp"

namespace dlg {

struct MenuOption {
  Range range;
  std::string label;
  bool is_open = true;
};

// A jump to another script that was passed over, and how things stood there.
struct Departure {
  StepId jump = 0;
  State state;
};

class Runner {
 public:
  // The answers to a fork's undescribed conditions.
  using Guesses = std::map<KeyId, bool>;

  // How things stood at a menu.
  struct Checkpoint {
    StepId step = 0;
    State state;
    Guesses guesses;
    std::size_t lasting_effects = 0;
    std::vector<Departure> departures;
  };

  // This and the next three play on until a menu is waiting, or the run has ended or was stopped.
  Runner(Story story, std::uint64_t seed);
  // An open option of the menu, from 0.
  Checkpoint choose(std::size_t index);
  void go_back(Checkpoint earlier);
  // Throws WhatIfMistake, and then changes nothing.
  void set(const std::string& key, const std::string& value);

  const Story& story() const { return story_; }
  const Step& step() const { return story_.flow.steps[at_]; }
  const State& state() const { return state_; }
  const std::vector<MenuOption>& menu() const { return menu_; }
  const std::vector<PlayEvent>& transcript() const { return transcript_; }
  const std::vector<Departure>& departures() const { return departures_; }

 private:
  // What a once-per-game command did, which Back does not undo. Without a change, it was only spent.
  struct LastingEffect {
    Slot spent = 0;
    const VariableChange* change = nullptr;
    Value value = 0;
  };

  void play_on();
  void stop_loop(const std::string& how, const std::string& how_long);
  // These two say whether play goes on without asking.
  bool take_step();
  bool take_fork();
  void pass_over_jump();
  bool guess(KeyId key);
  void offer_menu(const ForkReading& reading);
  // The arm that won.
  std::optional<std::size_t> draw_arm(const ForkReading& reading);
  void play_line();
  // What it changed, or why it did nothing.
  std::string run_call(const Call& call);
  std::string shown_value(NodeRef call) const;
  void warn(const std::optional<Surprise>& surprise);
  double next_number();

  Story story_;
  ScriptIndex index_;
  // By step: whether any route leads on to a menu or an ending.
  std::vector<bool> can_rest_;
  Generator generator_;
  std::uint64_t numbers_drawn_ = 0;

  StepId at_;
  State state_;
  Guesses guesses_;
  std::vector<MenuOption> menu_;
  std::vector<LastingEffect> lasting_;
  std::vector<Departure> departures_;
  std::vector<PlayEvent> transcript_;
};

}  // namespace dlg
