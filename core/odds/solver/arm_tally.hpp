#pragma once

#include <vector>

#include "core/odds/story_odds.hpp"

namespace dlg {

// Adds up what runs find when they first arrive at each fork.
class ArmTally {
 public:
  explicit ArmTally(const Story& story)
      : story_(story), arrived_(story.flow.steps.size()), taken_(story.flow.arms.size()), open_(taken_) {}

  void arrive(StepId fork, const State& state, double share);
  // An arm by its number in the fork; the number after the last is for none.
  void take(StepId fork, std::size_t arm, double share);

  // Sets `taken` and `open`.
  void report(std::vector<ArmOdds>& arms) const;

 private:
  const Story& story_;
  std::vector<double> arrived_;
  std::vector<double> taken_;
  std::vector<double> open_;
};

}  // namespace dlg
