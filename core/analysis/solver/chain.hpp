#pragma once

// A Markov chain, solved one strongly connected part at a time. A node with no transitions ends a run.

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "core/analysis/solver/loop_system.hpp"

namespace dlg {

class Chain {
 public:
  // The budget must outlive it.
  Chain(Rows<Transition> rows, Budget& budget);

  // Sends runs in, with these chances of starting at each node. The three queries below speak of those runs.
  void run(std::vector<double> starts);
  // How often a run is at the node on average, unless it is in a loop with no way out.
  double visits(std::uint32_t node) const { return visits_[node]; }
  double never_ends() const { return never_ends_; }
  // For each of the targets, which are sorted, the chance that it is the first of them that a run meets.
  // `may_return` may say false of a node from which no target can be reached.
  std::vector<double> first_arrivals(std::span<const std::uint32_t> targets,
                                     const std::function<bool(std::uint32_t)>& may_return);

  // The chance, from each node, of ending at the goal.
  std::vector<double> chances_of(std::uint32_t goal);

 private:
  using Part = std::uint32_t;

  std::span<const std::uint32_t> members(Part part) const { return parts_.members[part]; }
  double leak_of(std::uint32_t node) const;
  bool is_closed(Part part) const;
  LoopSystem& system_of(Part part);
  // Both by the members' order.
  std::vector<double> visits_in(Part part, std::vector<double> entering);
  std::vector<double> arrivals_in(Part part, const std::vector<double>& entering,
                                  const std::vector<std::uint32_t>& targets, bool is_whole_flow);
  template <typename Receive>
  void send_on(Part part, const std::vector<double>& visits, const Receive& receive);

  Rows<Transition> rows_;
  Budget& budget_;
  Components parts_;
  // Each node's place among the members of its part.
  std::vector<std::uint32_t> rank_;
  std::map<Part, LoopSystem> systems_;
  // What enters each node from outside its part.
  std::vector<double> entering_;
  std::vector<double> visits_;
  double never_ends_ = 0;
};

}  // namespace dlg
