#include "core/analysis/solver/moves.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace dlg {
namespace {

// A draw is worked out for each way that its undescribed conditions can fall.
constexpr std::size_t most_guesses_in_draw = 18;

void add_sure_move(Moves& moves, Value arm, double weight) {
  moves.arms.add({arm, 1});
  moves.arms.end_row();
  moves.weights.push_back(weight);
}

// `all_false` is the fork with every undescribed condition false.
Moves branch_moves(std::span<const Arm> arms, const ForkReading& all_false) {
  Moves moves;
  double left = 1;
  Value arm = 0;
  for (const KeyId key : all_false.guessed) {
    while (arms[arm].condition != key) {
      ++arm;
    }
    left /= 2;
    add_sure_move(moves, arm, left);
  }
  add_sure_move(moves, all_false.first_open(), left);
  return moves;
}

// The mean of 1 / (sure + the sizes of the groups that come up), where each group but `left_out` does half the time.
double mean_share(std::size_t sure, const std::map<KeyId, std::size_t>& groups, std::optional<KeyId> left_out,
                  Budget& budget) {
  std::vector<double> counts{1};
  for (const auto& [key, size] : groups) {
    if (key != left_out) {
      budget.spend(counts.size());
      counts.resize(counts.size() + size);
      for (std::size_t count = counts.size(); count-- > 0;) {
        counts[count] = (counts[count] + (count >= size ? counts[count - size] : 0)) / 2;
      }
    }
  }
  double mean = 0;
  for (std::size_t count = 0; count < counts.size(); ++count) {
    mean += counts[count] / static_cast<double>(sure + count);
  }
  return mean;
}

Moves menu_moves(const Program& program, std::span<const Arm> arms, const ForkReading& all_false, Budget& budget) {
  const auto is_guessed = [&](const Arm& arm) { return arm.condition && !program.keys[*arm.condition].test; };
  std::map<KeyId, std::size_t> groups;
  for (const Arm& arm : arms) {
    if (is_guessed(arm)) {
      ++groups[*arm.condition];
    }
  }
  const std::size_t sure = std::ranges::count(all_false.stakes, true, &Stake::is_open);
  // By the size of an option's group, with 0 for one that is surely open.
  std::map<std::size_t, double> shares;
  Moves moves;
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    const std::optional<KeyId> key = is_guessed(arms[arm]) ? arms[arm].condition : std::nullopt;
    if (key || all_false.stakes[arm].is_open) {
      const auto [share, is_new] = shares.try_emplace(key ? groups[*key] : 0);
      if (is_new) {
        share->second = mean_share(sure + share->first, groups, key, budget) / (key ? 2 : 1);
      }
      add_sure_move(moves, static_cast<Value>(arm), share->second);
    }
  }
  if (sure == 0) {
    add_sure_move(moves, no_arm, std::pow(0.5, groups.size()));
  }
  return moves;
}

// For a player with preferences. The moves are those of even play, with other weights.
void weigh_by_shares(const Program& program, const Situation& now, std::size_t guesses, Moves& moves, Budget& budget) {
  if (guesses > most_guesses_in_draw) {
    throw OverBudget();
  }
  std::vector<double> chances(program.ops[now.op].part);
  for (std::uint32_t answers = 0; answers < 1U << guesses; ++answers) {
    budget.spend(100 * chances.size());
    std::uint32_t left = answers;
    const ForkReading reading =
        read_fork(program, now, [&](KeyId /*key*/) { return (std::exchange(left, left >> 1) & 1) != 0; });
    const Draw pick = pick_in_menu(program.arms_of(now.op), reading.stakes);
    std::ranges::transform(chances, pick.probabilities, chances.begin(), std::plus());
  }
  for (std::size_t move = 0; move < moves.weights.size(); ++move) {
    if (const Value arm = moves.arms[move][0].value; arm != no_arm) {
      moves.weights[move] = chances[arm] * std::pow(0.5, guesses);
    }
  }
}

Moves draw_moves(const Program& program, const Situation& now, ForkReading reading, Budget& budget) {
  const std::size_t guesses = reading.guessed.size();
  if (guesses > most_guesses_in_draw) {
    throw OverBudget();
  }
  Moves moves;
  // Where a weight is undescribed, the worst and the best player may have any open arm. Even play never does so.
  std::set<Value> free_arms;
  for (std::uint32_t answers = 0; answers < 1U << guesses; ++answers) {
    budget.spend(100 * reading.stakes.size());
    if (answers > 0) {
      std::uint32_t left = answers;
      reading = read_fork(program, now, [&](KeyId /*key*/) { return (std::exchange(left, left >> 1) & 1) != 0; });
    }
    const Draw draw = resolve_draw(reading.stakes);
    if (const std::optional<Surprise> surprise = surprise_in(now.op, reading, draw)) {
      moves.surprises.insert(*surprise);
    }
    for (std::uint32_t arm = 0; arm < reading.stakes.size(); ++arm) {
      if (draw.probabilities[arm] > 0) {
        moves.arms.add({arm, draw.probabilities[arm]});
      }
      if (draw.can_draw() && !reading.unweighted.empty() && reading.stakes[arm].is_open) {
        free_arms.insert(arm);
      }
    }
    if (!draw.can_draw()) {
      moves.arms.add({without_winner(draw), 1});
    }
    moves.arms.end_row();
    moves.weights.push_back(std::pow(0.5, guesses));
  }
  for (const Value arm : free_arms) {
    add_sure_move(moves, arm, 0);
  }
  return moves;
}

}  // namespace

Moves moves_at(const Program& program, const Situation& now, Budget& budget) {
  const Op::Kind kind = program.ops[now.op].kind;
  const std::span<const Arm> arms = program.arms_of(now.op);
  budget.spend(20 * arms.size());
  ForkReading all_false = read_fork(program, now, [](KeyId /*key*/) { return false; });
  if (kind == Op::Kind::draw) {
    return draw_moves(program, now, std::move(all_false), budget);
  }
  Moves moves = kind == Op::Kind::menu ? menu_moves(program, arms, all_false, budget) : branch_moves(arms, all_false);
  if (!is_even(arms)) {
    weigh_by_shares(program, now, all_false.guessed.size(), moves, budget);
  }
  return moves;
}

}  // namespace dlg
