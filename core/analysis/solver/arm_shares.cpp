#include "core/analysis/solver/arm_shares.hpp"

#include <algorithm>

namespace dlg {

void ArmShares::arrive(const Program& program, const Situation& now, double share) {
  const Op& fork = program.ops[now.op];
  arrived += share;
  if (taken.empty()) {
    taken = open = std::vector<double>(fork.part);
  }
  for (std::size_t arm = 0; fork.kind != Op::Kind::branch && arm < fork.part; ++arm) {
    const std::optional<KeyId> key = program.arms[fork.index + arm].condition;
    const std::optional<bool> truth = key ? program.truth(*key, now.state) : true;
    if (truth.value_or(true)) {
      // An undescribed condition is true half the time.
      open[arm] += truth ? share : share / 2;
    }
  }
}

std::vector<ArmOdds> ArmShares::odds(Op::Kind kind, bool is_sampled) const {
  constexpr double rounding = 1e-12;
  const auto share = [&](double part, double whole) {
    return Chance{part > whole * (1 - rounding) ? 1 : part / whole, is_sampled ? static_cast<std::uint32_t>(whole) : 0};
  };
  std::vector<ArmOdds> arms(taken.size());
  double asked = arrived;
  for (std::size_t arm = 0; arrived > 0 && arm < arms.size(); ++arm) {
    arms[arm].taken = share(taken[arm], arrived);
    if (kind != Op::Kind::branch) {
      arms[arm].open = share(open[arm], arrived);
    } else if (asked > rounding * arrived) {
      // A branch asks a condition only when those before it were false.
      arms[arm].open = share(taken[arm], asked);
      asked -= taken[arm];
    }
  }
  return arms;
}

}  // namespace dlg
