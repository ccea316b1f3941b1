#include "core/analysis/solver/arm_tally.hpp"

#include <algorithm>

namespace dlg {

void ArmTally::arrive(const Situation& now, double share) {
  arrived_[now.op] += share;
  const Op& fork = program_.ops[now.op];
  for (std::size_t arm = fork.index; arm < fork.index + fork.part; ++arm) {
    const std::optional<KeyId> key = program_.arms[arm].condition;
    const std::optional<bool> truth = key ? program_.truth(*key, now.state) : true;
    if (truth.value_or(true)) {
      // An undescribed condition is true half the time.
      open_[arm] += truth ? share : share / 2;
    }
  }
}

void ArmTally::take(OpId fork, Value decision, double share) {
  if (decision >= 0) {
    taken_[program_.ops[fork].index + decision] += share;
  }
}

std::vector<ArmOdds> ArmTally::report(bool is_sampled) const {
  constexpr double rounding = 1e-12;
  const auto share = [&](double part, double whole) {
    return Chance{part > whole * (1 - rounding) ? 1 : part / whole, is_sampled ? static_cast<std::uint32_t>(whole) : 0};
  };
  std::vector<ArmOdds> arms(program_.arms.size());
  for (OpId id = 0; id < arrived_.size(); ++id) {
    const Op& fork = program_.ops[id];
    double asked = arrived_[id];
    for (std::size_t arm = fork.index; arrived_[id] > 0 && arm < fork.index + fork.part; ++arm) {
      arms[arm].taken = share(taken_[arm], arrived_[id]);
      if (fork.kind != Op::Kind::branch) {
        arms[arm].open = share(open_[arm], arrived_[id]);
      } else if (asked > rounding * arrived_[id]) {
        // A branch asks a condition only when those before it were false.
        arms[arm].open = share(taken_[arm], asked);
        asked -= taken_[arm];
      }
    }
  }
  return arms;
}

}  // namespace dlg
