#pragma once

#include <array>
#include <optional>
#include <set>
#include <stop_token>
#include <vector>

#include "core/analysis/net/box.hpp"
#include "core/analysis/odds.hpp"
#include "core/analysis/solver/arm_shares.hpp"
#include "core/odds/generator.hpp"

namespace dlg {

// Plays runs from a fixed seed, so that equal programs have equal estimates.
class Simulation {
 public:
  // The program must outlive it.
  Simulation(const Program& program, std::stop_token stop);

  // Goes on until it has played that many runs in all, or done that much work. Throws Stopped.
  void play_up_to(std::uint32_t runs, std::uint64_t work);

  // With the details. What no run has met counts as not met.
  Odds odds() const;

 private:
  struct Count {
    std::uint32_t last_run = 0;
    std::uint32_t runs = 0;
    std::uint64_t visits = 0;
  };

  // What need not be found out again at each visit to an operation.
  struct Shortcut {
    // For a mark: where there is next something to do or to count.
    OpId onward = 0;
    // The count of the route that it stands for, or 0.
    std::uint32_t route = 0;
    // For a fork: whether all its conditions are described, and the player picks evenly. For a draw, also that it has
    // neither those nor keys.
    bool is_plain = false;
    Draw draw;
  };

  // An arm's condition as two ranges, which most are. They are tested with no branch to mispredict.
  struct QuickTest {
    bool holds_in(const State& state) const {
      return static_cast<bool>(
          static_cast<int>(Interval{ranges[0].least, state[slots[0]]}.width() <= ranges[0].width()) &
          static_cast<int>(Interval{ranges[1].least, state[slots[1]]}.width() <= ranges[1].width()));
    }

    std::array<Slot, 2> slots{};
    std::array<Interval, 2> ranges;
  };

  void find_quick_tests();
  bool count(std::size_t counter);
  Chance share(std::size_t counter) const { return {static_cast<double>(counts_[counter].runs) / runs_, runs_}; }
  bool play();
  Value plain_decision();
  Value any_decision();

  const Program& program_;
  std::stop_token stop_;
  std::vector<OpId> places_;
  std::vector<Shortcut> shortcuts_;
  // By arm.
  std::vector<std::optional<QuickTest>> quick_tests_;
  // One for each operation, and then one for each route.
  std::vector<Count> counts_;
  // By fork.
  std::vector<ArmShares> arms_;
  std::set<Surprise> surprises_;
  Generator generator_{1};
  Situation now_;
  std::vector<Value> open_arms_;
  std::uint32_t runs_ = 0;
  std::uint32_t stopped_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace dlg
