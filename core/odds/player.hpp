#pragma once

// Plays a story. The same seed, what-if and inputs always give the same run: each draw, each random value and each
// undescribed condition takes the generator's next number, in the order in which play meets them.

#include <map>
#include <string>
#include <vector>

#include "core/check/script_index.hpp"
#include "core/odds/fork.hpp"
#include "core/odds/generator.hpp"
#include "core/odds/replay_code.hpp"

namespace dlg {

struct PlayEvent {
  enum class Kind : std::uint8_t {
    scene,    // text: its title
    line,     // name: the speaker, if any; text: the words
    command,  // name: as it is written; text: what it changed, if it is described
    draw,     // odds and number: the winner from 1, or 0 where nothing could be drawn
    guess,    // name: an undescribed condition; text: "yes" or "no"
    choice,   // number and text: the option and its label
    back,
    setting,  // name and text: the key and its value
    warning,  // text
    ending,   // text: the scene's title
    stop,     // text: why the run cannot go on
  };

  Kind kind = Kind::line;
  // Empty where it has no place in the script.
  Range range;
  std::string name;
  std::string text;
  std::size_t number = 0;
  // For each option, with nothing for one whose condition is false.
  std::vector<std::optional<double>> odds;
};

struct MenuOption {
  Range range;
  std::string label;
  bool is_open = true;
};

// A variable, or a key that the script uses and nothing describes.
struct StateEntry {
  std::string name;
  // Nothing for an undescribed key, and `value` then too unless it was set by hand.
  std::optional<VariableType> type;
  std::optional<std::string> value;
  std::vector<std::string> choices;
};

// An input that cannot be taken now. Its message says why.
struct PlayMistake : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

class Player {
 public:
  // Plays up to the first menu. Throws WhatIfMistake.
  Player(Flow flow, std::uint64_t seed, const WhatIf& what_if = {});

  // Plays on to the next menu. Throws PlayMistake, and then changes nothing.
  void give(PlayInput input);
  // Gives the inputs for as long as they fit. If one does not, says which and why.
  std::optional<std::string> replay(std::span<const PlayInput> inputs);

  const Story& story() const { return story_; }
  // All that was played, before any Back as well.
  const std::vector<PlayEvent>& transcript() const { return transcript_; }
  // Every option of the menu that is waiting, as written. Empty once the run has ended or was stopped.
  const std::vector<MenuOption>& menu() const { return menu_; }
  std::optional<SceneId> ending() const;
  bool can_go_back() const { return !answered_.empty(); }
  std::vector<StateEntry> state() const;
  const Recording& recording() const { return recording_; }

 private:
  using Guesses = std::map<KeyId, bool>;

  // A change by a once-per-game command, which Back does not undo.
  struct Lasting {
    Slot spent = 0;
    const VariableChange* change = nullptr;
    Value value = 0;
  };

  struct AnsweredMenu {
    StepId step = 0;
    State state;
    Guesses guesses;
    std::size_t lasting = 0;
  };

  std::size_t option_for(const PlayInput& input) const;
  void choose(PlayInput& input);
  void go_back();
  void set(const PlayInput& input);

  void play_on();
  // Whether play goes on without asking.
  bool take_step();
  bool take_fork(const Step& step);
  void play_line(const Step& step);
  void run_command(NodeRef node, const Call* call, std::vector<PlayEvent>& events);
  std::string shown_value(NodeRef query) const;
  void warn(const std::optional<Surprise>& surprise);
  double next_number();

  Story story_;
  ScriptIndex index_;
  // By step: whether any route leads on to a menu or an ending.
  std::vector<bool> can_rest_;
  Recording recording_;
  Generator generator_;
  std::uint64_t numbers_drawn_ = 0;

  StepId at_;
  State state_;
  // For the fork in hand.
  Guesses guesses_;
  std::vector<MenuOption> menu_;
  std::vector<AnsweredMenu> answered_;
  std::vector<Lasting> lasting_;
  std::vector<PlayEvent> transcript_;
};

}  // namespace dlg
