#pragma once

// What of the state can still decide anything. Two runs that differ in nothing else are the same run from there on,
// which is what keeps the number of states small.

#include <bit>
#include <functional>
#include <vector>

#include "core/analysis/solver/budget.hpp"
#include "core/machine/program.hpp"
#include "core/odds/graph.hpp"

namespace dlg {

class Liveness {
 public:
  // A slot that the story changes. Past its bounds, no test can tell one value from another, then or later.
  struct Tracked {
    Slot slot = 0;
    Value least = 0;
    Value most = 0;
  };

  Liveness(const Program& program, const Graph& routes, Budget& budget);

  // Calls back with each tracked slot whose value at that operation may yet be read.
  template <typename Visit>
  void for_each_live(OpId op, const Visit& visit) const {
    for (std::size_t word = 0; word < words_; ++word) {
      for (std::uint64_t bits = live_[op * words_ + word]; bits != 0; bits &= bits - 1) {
        visit(tracked_[64 * word + std::countr_zero(bits)]);
      }
    }
  }

  // Whether a gate or a change has an effect that may yet be read.
  bool matters(OpId id) const;

 private:
  void track_changed_slots();
  void bound_counters();
  void spread(const Graph& routes, Budget& budget);
  bool is_live(OpId op, Slot slot) const;

  const Program& program_;
  std::vector<Tracked> tracked_;
  // By slot: its place among the tracked.
  std::vector<std::optional<std::uint32_t>> bit_of_;
  std::size_t words_ = 0;
  std::vector<std::uint64_t> live_;
};

}  // namespace dlg
