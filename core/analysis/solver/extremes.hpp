#pragma once

// The worst and the best that a player can do, who knows the whole state but no future draw.

#include <vector>

#include "core/analysis/solver/state_space.hpp"

namespace dlg {

class Extremes {
 public:
  // Both must outlive it.
  Extremes(const StateSpace& space, Budget& budget);

  // The least and the greatest chance of ending at the node.
  double worst(NodeId goal) { return solve(goal, -1); }
  double best(NodeId goal) { return solve(goal, 1); }

 private:
  using Members = std::span<const NodeId>;

  double solve(NodeId goal, int direction);
  double worth(std::uint32_t move) const;
  bool is_inside(NodeId node, Members loop) const { return parts_.of_vertex[node] == parts_.of_vertex[loop.front()]; }
  void solve_loop(Members loop);
  bool head_for_best_exit(Members loop);
  void find_safe_nodes(Members loop);
  void evaluate(Members loop);
  bool improve(Members loop);
  bool break_a_tie(Members loop);

  const StateSpace& space_;
  Budget& budget_;
  Graph graph_;
  Graph sources_;
  Components parts_;
  std::vector<std::uint32_t> rank_;
  // 1 to raise the chance, and -1 to lower it.
  int direction_ = 1;
  std::vector<double> chances_;
  // For the loop in hand, by rank: the move that each node makes, and whether it can keep clear of the goal for ever.
  std::vector<std::optional<std::uint32_t>> plan_;
  std::vector<bool> is_safe_;
  // How many nodes were solved again to break ties.
  std::size_t tried_nodes_ = 0;
};

}  // namespace dlg
