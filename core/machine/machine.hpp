#pragma once

// The one meaning of a step. Play, sampling and enumeration all go through `advance`, and differ only in who decides.

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/machine/program.hpp"
#include "core/odds/draw.hpp"

namespace dlg {

// Leaves the operation at hand, and goes on to the next mark, roll, fork, ending or halt. A roll takes the value that
// was drawn, and a fork the number of an arm, or one of the two below.
void advance(const Program& program, Situation& now, Value decision = 0);

constexpr Value no_arm = -1;
constexpr Value spoiled_draw = -2;

// A fork's ways are its arms, then the way past them, and then the way to the halt.
inline std::size_t way_of(Value decision, std::size_t arms) { return decision >= 0 ? decision : arms - decision - 1; }

// A branch, menu or draw as a run finds it.
struct ForkReading {
  // One for each arm. A branch reads only as far as its first open arm, and the rest are closed.
  std::vector<Stake> stakes;
  // The undescribed conditions that were asked, in order, and the undescribed weights of open arms.
  std::vector<KeyId> guessed;
  std::vector<KeyId> unweighted;
  // An open arm has its weight from the game.
  bool has_game_weight = false;

  Value first_open() const {
    const auto open = std::ranges::find(stakes, true, &Stake::is_open);
    return open != stakes.end() ? open - stakes.begin() : no_arm;
  }
};

// `guess` answers each undescribed condition, once.
ForkReading read_fork(const Program& program, const Situation& now, const std::function<bool(KeyId)>& guess);

// How a player picks among a menu's open options: by their shares, or evenly if those are all 0.
Draw pick_in_menu(std::span<const Arm> arms, const std::vector<Stake>& stakes);
inline bool is_even(std::span<const Arm> arms) {
  return std::ranges::all_of(arms, [](const Arm& arm) { return arm.share == 1; });
}

// Whether luck can give a draw that arm. An undescribed weight could be anything, and so could give any.
inline bool can_win(const ForkReading& reading, const Draw& draw, std::uint64_t arm) {
  return arm < reading.stakes.size() && draw.can_draw() &&
         (draw.probabilities[arm] > 0 || (reading.stakes[arm].is_open && !reading.unweighted.empty()));
}

// What a fork does when nothing can be drawn.
inline Value without_winner(const Draw& draw) { return draw.is_spoiled ? spoiled_draw : no_arm; }

// What a run can meet in a draw that the writer would not expect.
struct Surprise {
  enum class Kind : std::uint8_t { zero_total, negative_weight, scaled_total };

  OpId draw = 0;
  Kind kind = Kind::zero_total;
  // For a scaled total, one that it can come to.
  double total = 0;

  // A name for programs, such as "zero-total".
  std::string_view name() const;
  std::string message() const;
  bool operator<(const Surprise& other) const { return std::pair(draw, kind) < std::pair(other.draw, other.kind); }
};

std::optional<Surprise> surprise_in(OpId fork, const ForkReading& reading, const Draw& draw);

// A draw's own odds, taking every condition as true. Nothing if a weight is undescribed, or is a variable that some
// command changes.
std::optional<Draw> own_odds(const Program& program, OpId draw);

}  // namespace dlg
