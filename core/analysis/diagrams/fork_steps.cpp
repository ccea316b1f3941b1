#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/analysis/diagrams/steps.hpp"
#include "core/odds/draw.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_guesses_in_fork = 12;

std::optional<KeyId> guess_of(const Program& program, const Arm& arm) {
  return arm.condition && !program.keys[*arm.condition].test ? arm.condition : std::nullopt;
}

}  // namespace

Diagram Steps::over_guesses(NetNode fork, Blend how, const std::function<Diagram(const std::vector<Diagram>&)>& worth) {
  const std::span<const Arm> arms = net_.program.arms_of(net_.ops[fork]);
  std::map<KeyId, std::size_t> bits;
  for (const Arm& arm : arms) {
    if (const std::optional<KeyId> key = guess_of(net_.program, arm)) {
      bits.try_emplace(*key, bits.size());
    }
  }
  if (bits.size() > most_guesses_in_fork) {
    throw OverBudget();
  }
  std::vector<Diagrams::Share> cases;
  std::vector<Diagram> opens(arms.size());
  for (std::uint32_t answers = 0; answers < 1U << bits.size(); ++answers) {
    budget_.spend(100 + 40 * arms.size());
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
      const std::optional<KeyId> key = guess_of(net_.program, arms[arm]);
      opens[arm] = !key ? openness(fork, arm) : (answers >> bits[*key] & 1) != 0 ? Diagrams::one : Diagrams::zero;
    }
    cases.push_back({worth(opens)});
  }
  return blend(how, cases, Diagrams::zero);
}

Diagram Steps::branch_worth(NetNode node, std::span<const Diagram> ways, Play play) {
  const std::span<const Arm> arms = net_.program.arms_of(net_.ops[node]);
  Diagram rest = ways[arms.size()];
  for (std::size_t arm = arms.size(); arm-- > 0;) {
    const std::optional<KeyId> guess = guess_of(net_.program, arms[arm]);
    // An undescribed condition is answered once, so a second arm of it is never taken.
    if (ways[arm] == closed_way || (guess && std::ranges::count(arms.first(arm), guess, &Arm::condition) > 0)) {
      continue;
    }
    const std::array<Diagrams::Share, 2> answers{{{ways[arm]}, {rest}}};
    rest = rest == closed_way ? ways[arm]
           : guess            ? blend(play.choice, answers, Diagrams::zero)
                              : diagrams.choose(openness(node, arm), ways[arm], rest);
  }
  return rest;
}

// resolve_draw(), for all states at once.
Steps::Stakes Steps::stakes_of(NetNode draw, const std::vector<Diagram>& opens) {
  Stakes stakes{opens};
  Diagram autos = Diagrams::zero;
  std::vector<std::size_t> auto_arms;
  for (const Arm& arm : net_.program.arms_of(net_.ops[draw])) {
    const Diagram open = opens[stakes.weights.size()];
    const KeyMeaning key = arm.weight_key ? net_.program.keys[*arm.weight_key] : KeyMeaning{.fixed_weight = arm.weight};
    Diagram weight = diagrams.constant(key.fixed_weight.value_or(0));
    if (key.weight) {
      weight = table_of(*key.weight, draw, [](Interval range) {
        return range.is_single() || range.most < 0 ? std::optional<double>(std::max<Value>(range.most, -1))
                                                   : std::nullopt;
      });
    }
    const bool is_auto = !key.weight && !key.fixed_weight;
    if (is_auto) {
      autos = diagrams.join(autos, open, std::plus());
      auto_arms.push_back(stakes.weights.size());
    }
    if (arm.weight_key) {
      Diagram& has_such = is_auto ? stakes.has_unweighted : stakes.has_game_weight;
      has_such = diagrams.most(has_such, open);
    }
    weight = diagrams.choose(open, weight, Diagrams::zero);
    stakes.is_spoiled =
        diagrams.join(stakes.is_spoiled, weight, [](double was, double own) { return own < 0 ? 1 : was; });
    stakes.weights.push_back(diagrams.join(weight, weight, [](double own, double) { return std::max(own, 0.0); }));
    stakes.written_total = diagrams.join(stakes.written_total, stakes.weights.back(), std::plus());
  }
  stakes.auto_share = diagrams.join(stakes.written_total, autos, auto_share_of);
  for (const std::size_t arm : auto_arms) {
    stakes.weights[arm] = diagrams.choose(opens[arm], stakes.auto_share, Diagrams::zero);
  }
  return stakes;
}

Diagram Steps::draw_worth(const Stakes& stakes, std::span<const Diagram> ways, Play play) {
  const std::size_t arms = stakes.opens.size();
  const auto worth_of = [&](std::size_t way) { return ways[way] != closed_way ? ways[way] : Diagrams::zero; };
  std::vector<Diagrams::Share> drawn;
  std::vector<Diagrams::Share> chosen;
  for (std::size_t arm = 0; arm < arms; ++arm) {
    if (ways[arm] != closed_way) {
      drawn.push_back({ways[arm], stakes.weights[arm]});
      chosen.push_back({ways[arm], stakes.opens[arm]});
    }
  }
  Diagram worth = blend(play.chance, drawn, worth_of(arms));
  if (play.is_free && stakes.has_unweighted != Diagrams::zero) {
    worth = diagrams.choose(stakes.has_unweighted, blend(play.choice, chosen, Diagrams::zero), worth);
  }
  return ways[arms + 1] == closed_way ? worth : diagrams.choose(stakes.is_spoiled, ways[arms + 1], worth);
}

Diagram Steps::scaled_total(NetNode draw) {
  return over_guesses(draw, Blend::most, [&](const std::vector<Diagram>& opens) {
    const Stakes stakes = stakes_of(draw, opens);
    const Diagram total = diagrams.join(stakes.written_total, stakes.auto_share, [](double written, double share) {
      return share == 0 && Draw{.total = written}.is_scaled() ? std::min(1.0, written * total_scale) : 0;
    });
    return diagrams.choose(stakes.is_spoiled, Diagrams::zero,
                           diagrams.choose(stakes.has_game_weight, total, Diagrams::zero));
  });
}

}  // namespace dlg
