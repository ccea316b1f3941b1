#pragma once

// The exact ways to one figure of a story that has too many states to list.

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/diagrams/backward.hpp"
#include "core/analysis/odds.hpp"

namespace dlg {

// All of it throws OverBudget or Stopped, and leaves the limits of work to its caller.
class Methods {
 public:
  // What it is given must outlive it.
  Methods(const Program& program, const SolverLimits& limits, Budget& budget);

  const Net& net() const { return *net_; }
  bool is_reached(OpId op) const { return !net_->copies[op].empty(); }
  bool can_repeat(OpId op) const;

  double by_diagrams(const Question& question);
  double kept_worth(const Situation& now) const { return backward_.kept_worth(now); }
  // Makes the diagrams of later questions smaller, at some cost now.
  void prune_diagrams();
  bool has_clock() const { return !clocks_.empty(); }

  // The chance of passing each of these, none of which `can_repeat`.
  std::vector<double> sweep_past(std::span<const OpId> ops);
  // The chance of passing any of them.
  double sweep_to(std::span<const OpId> ops);
  // The most states that a sweep has needed. One that was given up counts as needing all there are.
  std::size_t swept_states() const { return swept_states_; }

  // The program without the forks that those operations do not depend on, for those kinds of play.
  Program sliced_for(std::span<const OpId> ops, std::span<const Play> plays);
  // The variables that they depend on, with the most used first.
  std::vector<Slot> variables_behind(std::span<const OpId> ops);

 private:
  struct Sliced {
    std::vector<NetNode> members;
    std::optional<Slice> slice;
  };

  void slice(const Net& net, Backward& backward, std::span<const OpId> ops, Wanted how, std::span<const Play> plays,
             Sliced& sliced);
  std::vector<double> swept(std::span<const OpId> ops, Wanted how);

  const Program& program_;
  const SolverLimits& limits_;
  Budget& budget_;
  std::shared_ptr<const Net> plain_;
  Clocks clocks_;
  // With its copies for the clocks. Where there are none, it is the plain one.
  std::shared_ptr<const Net> net_;
  Backward backward_;
  std::optional<Backward> plain_backward_;
  std::size_t swept_states_ = 0;
};

}  // namespace dlg
