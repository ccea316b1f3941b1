#pragma once

// Every position that a run can be in, and the moves between them. A straight run of operations is one place, so a
// node is a place's first operation and a state. Node 0 is the start, and an ending has no moves.

#include <vector>

#include "core/analysis/solver/moves.hpp"
#include "core/analysis/solver/state_table.hpp"

namespace dlg {

class StateSpace {
 public:
  // Throws OverBudget past the limits.
  StateSpace(const Program& program, const SolverLimits& limits, Budget& budget);

  std::size_t size() const { return states_.size(); }
  // A node's moves are those from its first up to the next node's first.
  std::uint32_t first_move(NodeId node) const { return first_moves_[node]; }
  std::span<const Transition> move(std::uint32_t index) const { return moves_[index]; }
  bool has_decisions() const { return has_decisions_; }
  // Where each node leads when the player picks evenly.
  Rows<Transition> even_play() const;

  // A run passes a mark or a fork just when it enters that one's place, at one of the place's nodes.
  OpId place_of(OpId op) const { return places_[op]; }
  OpId place_of_node(NodeId node) const { return states_.op_of(node); }
  std::span<const NodeId> nodes_at(OpId op) const { return nodes_by_place_[places_[op]]; }
  std::vector<bool> met_ops() const;
  // Runs from the node to the fork, roll or ending that closes its place. False if it comes to another place instead.
  bool cross_place(NodeId node, Situation& now) const;

  const Graph& routes() const { return routes_; }
  const std::set<Surprise>& surprises() const { return surprises_; }

 private:
  void find_places();
  bool is_decided(OpId op) const;
  void expand(Situation& now, Budget& budget);
  void expand_roll(Situation& now, Budget& budget);
  void add_transition(const Situation& to, double probability);
  void end_move(double weight);

  const Program& program_;
  const SolverLimits& limits_;
  Graph routes_;
  Liveness liveness_;
  StateTable states_{liveness_};
  std::vector<OpId> places_;
  std::vector<std::uint32_t> first_moves_{0};
  Rows<Transition> moves_;
  std::vector<double> weights_;
  bool has_decisions_ = false;
  Graph nodes_by_place_;
  std::set<Surprise> surprises_;
};

}  // namespace dlg
