#pragma once

// Answers one question at a time, by carrying what each state is worth back from the places asked about to the start.

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/analysis/diagrams/steps.hpp"
#include "core/analysis/net/slice.hpp"

namespace dlg {

struct Question {
  std::vector<OpId> ops;
  Play play;
  // What a run gains on coming to one of them.
  std::function<Diagram(Steps&, NetNode)> gain = [](Steps& /*steps*/, NetNode /*node*/) { return Diagrams::one; };
  // Whether it goes on from there. Its gains are then added up in even play, and else the greatest counts.
  bool goes_on = false;
  // Each choice, and each round of a loop, then costs a little, and what every node is worth is kept for `kept_worth`.
  bool keeps_routes = false;
};

// That a fork goes one of its ways: at a run's first arrival in even play, and else at any.
Question way_taken(OpId fork, std::size_t way, std::size_t ways, Play play);

class Backward {
 public:
  // Both must outlive it.
  Backward(const Net& net, Budget& budget);

  // Throws OverBudget, and can still be asked the next question.
  double solve(const Question& question);

  // Of the last question, if that kept its routes. The more it is, the shorter is the way from there.
  double kept_worth(const Situation& now) const;

  // Whether runs surely leave a loop, from any state. False, too, if that cannot be shown cheaply.
  bool is_surely_left(std::uint32_t part, Play play);

  // From now on, states that no run comes to may be given any worth. That keeps diagrams small where variables move
  // together, as a clue and its question do. They are looked for in `plain`, the same program without copies.
  void ignore_impossible_states(const Net& plain, const std::vector<bool>& followed);

 private:
  // The ways of each node of a loop, in the order in which they are worked out.
  using Plan = std::vector<std::pair<NetNode, std::vector<NetNode>>>;

  void solve_part(std::uint32_t part);
  void solve_loop(std::uint32_t part);
  Plan plan_of(std::uint32_t part, std::optional<Slice>& slice);
  void iterate(const Plan& plan, std::vector<Diagram>& worths, const std::function<Diagram(std::size_t)>& worth_of);
  Diagram worth_of(NetNode node, std::span<const NetNode> ways);
  bool passes_check(std::uint32_t part, Play check);
  void tidy();

  const Net& net_;
  Budget& budget_;
  Diagrams diagrams_;
  Steps steps_;
  // By node: the last part to need its worth.
  std::vector<std::uint32_t> last_uses_;
  // By operation: at least the states that runs come there in. Empty until they are asked for.
  std::vector<Diagram> possible_states_;
  std::map<std::pair<std::uint32_t, Play>, bool> checks_;
  std::vector<Diagram> leaving_;
  // By node: what the start is worth when the node is worth 1 and all else nothing.
  std::map<Play, std::vector<std::optional<double>>> arrivals_;

  // Of the question in hand.
  const Question* question_ = nullptr;
  std::vector<Diagram> worths_;
  std::vector<bool> is_asked_;
  std::vector<bool> is_due_;
  // How many nodes have a worth that is still needed.
  std::size_t open_ = 0;
  std::vector<Diagram> ways_;
};

}  // namespace dlg
