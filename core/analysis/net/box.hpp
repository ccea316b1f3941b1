#pragma once

// What is known of each variable at one place, as a range that holds every value that it can have there.

#include <functional>
#include <utility>
#include <vector>

#include "core/game/state.hpp"

namespace dlg {

struct Interval {
  Value least = 0;
  Value most = 0;

  bool is_single() const { return least == most; }
  // One less than the number of its values.
  std::uint64_t width() const { return static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least); }
  Interval with(Interval other) const { return {std::min(least, other.least), std::max(most, other.most)}; }

  bool operator==(const Interval&) const = default;
};

using RangeOf = std::function<Interval(Slot)>;

Interval bounds_of(const Game& game, const Expression& expression, const RangeOf& range_of);
// Of the variable, after the change.
Interval bounds_of(const Game& game, const VariableChange& change, const RangeOf& range_of);

// It lists only the variables of which more is known than their `widest` range.
class Box {
 public:
  explicit Box(const std::vector<Interval>& widest) : widest_(&widest) {}

  Interval operator()(Slot slot) const;
  void set(Slot slot, Interval range);
  const std::vector<std::pair<Slot, Interval>>& known() const { return known_; }

  // Keeps to the states in which the test comes out so. False if there are none.
  bool narrow(const Game& game, const Expression& test, bool truth);

  // Grows to hold the other box too, and says whether it did. `widen` may take a range further.
  bool take_in(const Box& other, const std::function<Interval(Slot, Interval before, Interval after)>& widen);

 private:
  bool narrow(Slot slot, Operation comparison, Interval other);

  const std::vector<Interval>* widest_;
  std::vector<std::pair<Slot, Interval>> known_;
};

}  // namespace dlg
