#pragma once

// A program as a graph, without the ways that the ranges of its variables rule out.

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "core/analysis/net/box.hpp"
#include "core/analysis/solver/budget.hpp"
#include "core/machine/program.hpp"
#include "core/odds/graph.hpp"

namespace dlg {

// A node is an operation, or one copy of it.
using NetNode = std::uint32_t;
constexpr NetNode nowhere = std::numeric_limits<NetNode>::max();

// By operation: a variable for each value of which it has a copy.
using Clocks = std::vector<std::optional<Slot>>;

class Net {
 public:
  static constexpr NetNode start = 0;

  // The program must outlive it.
  Net(const Program& source, const Clocks& clocks, Budget& budget);
  Net(const Net&) = delete;
  Net& operator=(const Net&) = delete;

  std::size_t size() const { return ops.size(); }
  const Op& op_at(NetNode node) const { return program.ops[ops[node]]; }
  std::uint32_t part_of(NetNode node) const { return parts.of_vertex[node]; }
  bool is_loop(std::uint32_t part) const;
  // The slot that the node changes, or spends.
  std::optional<Slot> written_at(NetNode node) const;

  const Program& program;
  // By slot: every value that it ever has. One that nothing changes has only its first.
  std::vector<Interval> ranges;

  // By node.
  std::vector<OpId> ops;
  std::vector<std::shared_ptr<const Box>> boxes;
  // A fork has its arms, the way past them and the way to the halt. A gate has its call, and the way past that. Each
  // that no run takes is `nowhere`.
  Rows<NetNode> ways;
  Graph graph;
  Graph sources;
  // A loop's members stand so that most ways lead to an earlier one.
  Components parts;

  // By operation.
  Graph copies;

 private:
  std::vector<Interval> widest_;
};

// For each large loop, a small counter that only runs one way, that the loop tests, and that parts it into lesser
// loops. With a copy of the loop for each value, those are solved one at a time. Empty if there is none.
Clocks clocks_of(const Net& net, Budget& budget);

}  // namespace dlg
