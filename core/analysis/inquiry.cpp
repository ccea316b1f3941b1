#include "core/analysis/inquiry.hpp"

#include <algorithm>

#include "core/analysis/analysis.hpp"
#include "core/analysis/solver/state_space.hpp"
#include "core/machine/routes.hpp"

namespace dlg {
namespace {

// How far from its first value a counter with no bounds is followed, and how many texts are tried.
constexpr Value widest_window = 1000;
constexpr std::uint64_t most_texts = 16;

std::optional<std::vector<bool>> listed_ops(const Program& program, const SolverLimits& limits, Budget& budget) {
  std::optional<std::vector<bool>> found;
  budget.attempt(300 * limits.states, [&] { found = StateSpace(program, limits, budget).met_ops(); });
  return found;
}

std::vector<Obstacle> obstacles_in(const Program& program, const std::vector<bool>& is_met) {
  std::vector<Obstacle> obstacles;
  for (OpId fork = 0; fork < program.ops.size(); ++fork) {
    if (program.ops[fork].is_fork() && is_met[fork]) {
      for_each_route(program, fork, Skipping::unlikely,
                     [&](OpId target) { obstacles.insert(obstacles.end(), is_met[target] ? 0 : 1, {fork, target}); });
    }
  }
  return obstacles;
}

class Inquirer {
 public:
  Inquirer(const Inquiry& inquiry, const std::stop_token& stop) : inquiry_(inquiry), budget_(stop) {}

  Reply reply() && {
    answer_queries();
    if (inquiry_.asks_what_is_met || !inquiry_.marks_to_cover.empty() || !unexplained_.empty()) {
      find_what_is_met();
    }
    for (const OpId menu : inquiry_.menus) {
      if (const std::size_t arms = program_.ops[menu].part;
          reply_.is_met[menu] && story().prove(way_taken(menu, arms, arms + 2, any_play)) > 0.0) {
        reply_.closed_menus.push_back(menu);
      }
    }
    std::ranges::copy_if(inquiry_.marks_to_cover, std::back_inserter(reply_.uncovered),
                         [&](OpId op) { return reply_.is_met[op]; });
    if (!reply_.uncovered.empty()) {
      reply_.runs = routes().cover(reply_.uncovered);
    }
    if (inquiry_.asks_what_is_met || !unexplained_.empty()) {
      reply_.obstacles = obstacles_in(program_, reply_.is_met);
      const std::vector<bool> is_in_the_way = reachable_from(reversed(route_graph(program_)), unexplained_);
      for (Obstacle& obstacle : reply_.obstacles) {
        if (inquiry_.asks_what_is_met || is_in_the_way[obstacle.target]) {
          find_values(obstacle);
        }
      }
    }
    return std::move(reply_);
  }

 private:
  LargeStory& story() { return story_ ? *story_ : story_.emplace(program_, limits_, budget_); }

  RouteFinder& routes() { return routes_ ? *routes_ : routes_.emplace(program_, story(), budget_); }

  void find_what_is_met() {
    if (reply_.is_met.empty()) {
      auto listed = listed_ops(program_, for_few_states(limits_, program_), budget_);
      reply_.is_met = listed ? std::move(*listed) : story().prove_what_is_met();
    }
    for (const OpId op : unexplained_) {
      reply_.is_met[op] = false;
    }
  }

  void answer_queries() {
    std::map<std::vector<double>, std::vector<std::size_t>> by_player;
    for (const auto& [op, failing, shares, wants_reason] : inquiry_.queries) {
      if (shares) {
        by_player[*shares].push_back(reply_.answers.size());
      }
      Route& route = reply_.answers.emplace_back().route;
      route = shares ? route : routes().route_to(op, failing);
      if (!shares && route.verdict == Verdict::unknown) {
        // The mark that is in the way may lie further back, and be easier to rule out.
        find_what_is_met();
        route.verdict = reply_.is_met[op] ? Verdict::unknown : Verdict::impossible;
      }
      unexplained_.insert(unexplained_.end(), wants_reason && route.verdict == Verdict::impossible ? 1 : 0, op);
    }
    for (const auto& [shares, numbers] : by_player) {
      Program played = program_;
      for (std::size_t arm = 0; arm < played.arms.size(); ++arm) {
        played.arms[arm].share = shares[arm];
      }
      std::vector<OpId> ops(numbers.size());
      std::ranges::transform(numbers, ops.begin(), [this](std::size_t number) { return inquiry_.queries[number].op; });
      const std::vector<Chance> chances = Analysis(played, limits_, budget_.stop()).chances_of(ops);
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        reply_.answers[numbers[i]].chance = chances[i];
      }
    }
  }

  // Of the conditions that decide the way, which for a branch include those above it.
  void find_values(Obstacle& obstacle) {
    std::set<Slot> slots;
    const auto read = [&](const std::optional<Expression>& expression) {
      for_each_read(*program_.game, expression.value_or(Expression{}),
                    [&](Slot slot, auto /*literal*/) { slots.insert(slot); });
    };
    const Op& fork = program_.ops[obstacle.fork];
    for (const Arm& arm : program_.arms_of(obstacle.fork)) {
      if (arm.target == obstacle.target || fork.next == obstacle.target ||
          (fork.kind == Op::Kind::branch && arm.target < obstacle.target)) {
        read(arm.condition ? program_.keys[*arm.condition].test : std::nullopt);
        read(arm.weight_key ? program_.keys[*arm.weight_key].weight : std::nullopt);
      }
    }
    for (const Slot slot : slots) {
      if (story().has_methods()) {
        obstacle.values.push_back(values_at(obstacle.fork, slot));
      }
    }
  }

  // The greatest that `read` gives for the variable at any visit.
  std::optional<double> greatest(OpId fork, Slot slot, const Steps::Reading& read) {
    const auto gain = [&](Steps& steps, NetNode node) {
      return steps.table_of({Operation::variable, slot}, node, read);
    };
    return story().prove({{fork}, any_play, gain, true});
  }

  KnownValues values_at(OpId fork, Slot slot) {
    const Interval whole = story().methods().net().ranges[slot];
    KnownValues values{slot};
    if (program_.game->variables[slot].sort() == Sort::text) {
      for (Value text = whole.least; whole.width() < most_texts && text <= whole.most; ++text) {
        const auto is_it = [&](Interval range) {
          return range.most < text || range.least > text ? 0.0 : range.is_single() ? std::optional(1.0) : std::nullopt;
        };
        values.texts.insert(values.texts.end(), greatest(fork, slot, is_it) != 0.0 ? 1 : 0, text);
      }
      return values;
    }
    const Value first = program_.start.state[slot];
    const Interval window{std::max(whole.least, saturated_sum(first, -widest_window)),
                          std::min(whole.most, saturated_sum(first, widest_window))};
    // A value counts by how far it is from the other end of the window, in steps that a double holds exactly.
    constexpr double step = 0x1p-12;
    const auto furthest_from = [&](Value end) {
      return greatest(fork, slot, [&](Interval range) {
        const Value low = std::clamp(range.least, window.least, window.most);
        return low == std::clamp(range.most, window.least, window.most)
                   ? std::optional(static_cast<double>(std::abs(low - end) + 1) * step)
                   : std::nullopt;
      });
    };
    if (const std::optional<double> down = furthest_from(window.most)) {
      values.least = window.most + 1 - static_cast<Value>(*down / step);
    }
    if (const std::optional<double> up = furthest_from(window.least)) {
      values.most = window.least - 1 + static_cast<Value>(*up / step);
    }
    values.least = values.least == window.least && window.least > whole.least ? std::nullopt : values.least;
    values.most = values.most == window.most && window.most < whole.most ? std::nullopt : values.most;
    return values;
  }

  const Inquiry& inquiry_;
  const Program& program_ = inquiry_.program;
  SolverLimits limits_;
  Budget budget_;
  std::optional<LargeStory> story_;
  std::optional<RouteFinder> routes_;
  std::vector<OpId> unexplained_;
  Reply reply_;
};

}  // namespace

Reply reply_to(const Inquiry& inquiry, const std::stop_token& stop) { return Inquirer(inquiry, stop).reply(); }

std::optional<Reply> reply_at_once(const Inquiry& inquiry, const std::stop_token& stop) {
  Budget budget(stop);
  const bool is_plain = inquiry.menus.empty() && inquiry.queries.empty() && inquiry.marks_to_cover.empty();
  auto listed = is_plain ? listed_ops(inquiry.program, {.states = 5000, .transitions = 40'000}, budget) : std::nullopt;
  return listed && obstacles_in(inquiry.program, *listed).empty() ? std::optional(Reply{std::move(*listed)})
                                                                  : std::nullopt;
}

}  // namespace dlg
