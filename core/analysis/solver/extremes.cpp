// Policy iteration, one loop at a time: work out a plan's chances exactly, change each move that another beats, and
// repeat. Going round for ever is worth 0. The best player never wants that, and a plan that starts by heading for an
// exit and changes only for a strict gain never comes to it. The worst player does, so those nodes are found first.

#include "core/analysis/solver/extremes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/solver/chain.hpp"

namespace dlg {
namespace {

// A smaller gain could be rounding.
constexpr double least_relative_gain = 1e-13;
// Sweeps carry gains far through a loop at little cost, which saves exact solves.
constexpr int sweeps_between_solves = 8;
// Ties are common, and each costs a solve, so only those of small loops are looked into, and only so many.
constexpr std::size_t most_nodes_in_trial = 1000;
constexpr std::size_t most_tried_nodes = 100'000;
constexpr double least_gain_in_trial = 1e-11;

}  // namespace

Extremes::Extremes(const StateSpace& space, Budget& budget) : space_(space), budget_(budget), rank_(space.size()) {
  for (NodeId node = 0; node < space.size(); ++node) {
    for (std::uint32_t move = space.first_move(node); move < space.first_move(node + 1); ++move) {
      for (const Transition& transition : space.move(move)) {
        graph_.add(transition.to);
      }
    }
    graph_.end_row();
  }
  sources_ = reversed(graph_);
  parts_ = components_of(graph_);
}

double Extremes::solve(NodeId goal, int direction) {
  budget_.spend(3 * (graph_.size() + graph_.item_count()));
  direction_ = direction;
  chances_.assign(space_.size(), 0);
  chances_[goal] = 1;
  for (std::uint32_t part = parts_.of_vertex[goal] + 1; part < parts_.members.size(); ++part) {
    const Members members = parts_.members[part];
    const NodeId node = members.front();
    if (members.size() > 1 || std::ranges::count(graph_[node], node) > 0) {
      solve_loop(members);
      continue;
    }
    for (std::uint32_t move = space_.first_move(node); move < space_.first_move(node + 1); ++move) {
      const double chance = worth(move);
      if (move == space_.first_move(node) || direction_ * (chance - chances_[node]) > 0) {
        chances_[node] = chance;
      }
    }
  }
  return chances_[0];
}

double Extremes::worth(std::uint32_t move) const {
  double chance = 0;
  for (const auto [to, probability] : space_.move(move)) {
    chance += probability * chances_[to];
  }
  return chance;
}

void Extremes::solve_loop(Members loop) {
  for (std::uint32_t rank = 0; rank < loop.size(); ++rank) {
    rank_[loop[rank]] = rank;
  }
  if (!head_for_best_exit(loop)) {
    return;
  }
  find_safe_nodes(loop);
  for (bool has_changed = std::ranges::count(is_safe_, false) > 0; has_changed;) {
    evaluate(loop);
    has_changed = improve(loop) || break_a_tie(loop);
    for (int sweep = 1; has_changed && sweep < sweeps_between_solves; ++sweep) {
      if (!improve(loop)) {
        break;
      }
    }
  }
}

// False if no exit gives any chance.
bool Extremes::head_for_best_exit(Members loop) {
  std::optional<NodeId> exit;
  bool has_chance = false;
  for (const NodeId node : loop) {
    for (const NodeId to : graph_[node]) {
      if (!is_inside(to, loop)) {
        has_chance = has_chance || chances_[to] > 0;
        if (!exit || direction_ * (chances_[to] - chances_[*exit]) > 0) {
          exit = to;
        }
      }
    }
  }
  if (!has_chance) {
    return false;
  }
  plan_.assign(loop.size(), std::nullopt);
  std::vector<NodeId> planned;
  const auto head_for = [&](NodeId node, NodeId goal) {
    for (std::uint32_t move = space_.first_move(node); !plan_[rank_[node]] && move < space_.first_move(node + 1);
         ++move) {
      if (std::ranges::count(space_.move(move), goal, &Transition::to) > 0) {
        plan_[rank_[node]] = move;
        planned.push_back(node);
      }
    }
  };
  for (const NodeId node : loop) {
    head_for(node, *exit);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as we go
  for (std::size_t next = 0; next < planned.size(); ++next) {
    budget_.spend(20 + 5 * sources_[planned[next]].size());
    for (const NodeId source : sources_[planned[next]]) {
      if (is_inside(source, loop)) {
        head_for(source, planned[next]);
      }
    }
  }
  return true;
}

void Extremes::find_safe_nodes(Members loop) {
  is_safe_.assign(loop.size(), direction_ < 0);
  const auto is_safe = [&](const Transition& step) {
    return is_inside(step.to, loop) ? is_safe_[rank_[step.to]] : chances_[step.to] == 0;
  };
  for (std::vector<NodeId> doubtful(loop.begin(), loop.end()); !doubtful.empty();) {
    const NodeId node = doubtful.back();
    doubtful.pop_back();
    if (!is_inside(node, loop) || !is_safe_[rank_[node]]) {
      continue;
    }
    budget_.spend(10 + graph_[node].size());
    std::uint32_t move = space_.first_move(node);
    while (move < space_.first_move(node + 1) && !std::ranges::all_of(space_.move(move), is_safe)) {
      ++move;
    }
    if (move == space_.first_move(node + 1)) {
      is_safe_[rank_[node]] = false;
      doubtful.insert(doubtful.end(), sources_[node].begin(), sources_[node].end());
    }
  }
}

void Extremes::evaluate(Members loop) {
  const auto won = static_cast<std::uint32_t>(loop.size());
  const std::uint32_t lost = won + 1;
  Rows<Transition> rows;
  for (std::uint32_t rank = 0; rank < loop.size(); ++rank) {
    for (const auto [to, probability] : is_safe_[rank] ? std::span<const Transition>() : space_.move(*plan_[rank])) {
      if (is_inside(to, loop)) {
        rows.add({rank_[to], probability});
      } else {
        rows.add({won, probability * chances_[to]});
        rows.add({lost, probability * std::max(0.0, 1 - chances_[to])});
      }
    }
    rows.end_row();
  }
  rows.end_row();
  rows.end_row();
  const std::vector<double> chances = Chain(std::move(rows), budget_).chances_of(won);
  for (const NodeId node : loop) {
    chances_[node] = chances[rank_[node]];
  }
}

bool Extremes::improve(Members loop) {
  bool has_changed = false;
  for (const NodeId node : loop) {
    if (is_safe_[rank_[node]]) {
      continue;
    }
    budget_.spend(10 + 2 * graph_[node].size());
    std::uint32_t& planned = *plan_[rank_[node]];
    double chance = worth(planned);
    for (std::uint32_t move = space_.first_move(node); move < space_.first_move(node + 1); ++move) {
      if (const double other = worth(move); direction_ * (other - chance) > least_relative_gain * chance) {
        planned = move;
        chance = other;
        has_changed = true;
      }
    }
    chances_[node] = chance;
  }
  return has_changed;
}

// A move that gains less than rounding can still gain much when it is made again and again, as a try at a long climb
// is. Only solving the loop with that move shows it.
bool Extremes::break_a_tie(Members loop) {
  if (loop.size() > most_nodes_in_trial || tried_nodes_ > most_tried_nodes) {
    return false;
  }
  std::vector<double> before(loop.size());
  std::ranges::transform(loop, before.begin(), [&](NodeId node) { return chances_[node]; });
  for (const NodeId node : loop) {
    const double chance = before[rank_[node]];
    std::uint32_t& planned = *plan_[rank_[node]];
    for (std::uint32_t move = space_.first_move(node); move < space_.first_move(node + 1); ++move) {
      if (is_safe_[rank_[node]] || move == planned || tried_nodes_ > most_tried_nodes ||
          std::abs(worth(move) - chance) > least_gain_in_trial * chance) {
        continue;
      }
      tried_nodes_ += loop.size();
      const std::uint32_t kept = std::exchange(planned, move);
      evaluate(loop);
      if (direction_ * (chances_[node] - chance) > least_gain_in_trial) {
        return true;
      }
      planned = kept;
      for (const NodeId member : loop) {
        chances_[member] = before[rank_[member]];
      }
    }
  }
  return false;
}

}  // namespace dlg
