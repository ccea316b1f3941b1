#pragma once

// A branch, menu or draw as a run finds it.

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/odds/draw.hpp"
#include "core/odds/story.hpp"

namespace dlg {

struct ForkReading {
  // One for each arm. A branch reads only as far as its first open arm, and the rest are closed.
  std::vector<Stake> stakes;
  // The undescribed conditions that were asked, in order, and the undescribed weights of open arms.
  std::vector<KeyId> guessed;
  std::vector<KeyId> unweighted;
  // An open arm has its weight from the game.
  bool has_game_weight = false;

  // The number after the last if none is open.
  std::size_t first_open() const { return std::ranges::find(stakes, true, &Stake::is_open) - stakes.begin(); }
};

// `guess` answers each undescribed condition, once.
ForkReading read_fork(const Story& story, const Step& step, const State& state,
                      const std::function<bool(KeyId)>& guess);

// What a run can meet that the writer would not expect.
struct Surprise {
  enum class Kind : std::uint8_t { zero_total, negative_weight, scaled_total, other_script };

  StepId step = 0;
  Kind kind = Kind::zero_total;
  // For a scaled total, one that it can come to.
  double total = 0;

  // A name for programs, such as "zero-total".
  std::string_view name() const;
  std::string message(const Flow& flow) const;
  bool operator<(const Surprise& other) const { return std::pair(step, kind) < std::pair(other.step, other.kind); }
};

std::optional<Surprise> surprise_in_draw(StepId step, const ForkReading& reading, const Draw& draw);
std::optional<Surprise> surprise_in_detour(const Flow& flow, StepId step);

// A draw's own odds, taking every condition as true. Nothing if a weight is undescribed, or is a variable that some
// command changes.
std::optional<Draw> own_odds(const Story& story, const Step& draw);

}  // namespace dlg
