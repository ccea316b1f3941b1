#include "core/odds/solver/arm_tally.hpp"

#include <algorithm>

namespace dlg {

void ArmTally::arrive(StepId fork, const State& state, double share) {
  arrived_[fork] += share;
  const Step& step = story_.flow.steps[fork];
  for (std::size_t arm = step.first_arm; arm < step.first_arm + step.arm_count; ++arm) {
    const std::optional<KeyId> key = story_.flow.arms[arm].condition;
    const std::optional<bool> truth = key ? story_.truth(*key, state) : true;
    if (truth.value_or(true)) {
      // An undescribed condition is true half the time.
      open_[arm] += truth ? share : share / 2;
    }
  }
}

void ArmTally::take(StepId fork, std::size_t arm, double share) {
  if (const Step& step = story_.flow.steps[fork]; arm < step.arm_count) {
    taken_[step.first_arm + arm] += share;
  }
}

void ArmTally::report(std::vector<ArmOdds>& arms) const {
  constexpr double rounding = 1e-12;
  for (StepId fork = 0; fork < arrived_.size(); ++fork) {
    const Step& step = story_.flow.steps[fork];
    double asked = arrived_[fork];
    for (std::size_t arm = step.first_arm; arrived_[fork] > 0 && arm < step.first_arm + step.arm_count; ++arm) {
      arms[arm].taken = std::min(1.0, taken_[arm] / arrived_[fork]);
      if (step.kind != StepKind::branch) {
        arms[arm].open = std::min(1.0, open_[arm] / arrived_[fork]);
      } else if (asked > rounding * arrived_[fork]) {
        // A branch asks a condition only when those before it were false.
        arms[arm].open = taken_[arm] > asked * (1 - rounding) ? 1 : taken_[arm] / asked;
        asked -= taken_[arm];
      }
    }
  }
}

}  // namespace dlg
