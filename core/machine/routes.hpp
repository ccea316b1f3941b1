#pragma once

// Where play can go from an operation if every condition may be true or false, whatever the game's state.

#include "core/machine/program.hpp"
#include "core/odds/graph.hpp"

namespace dlg {

// Whether it can happen that none of a fork's arms is taken. A draw by dynamic weights alone is `unlikely` to fail.
enum class Skipping : std::uint8_t { never, unlikely, possible };

Skipping skipping_of(const Program& program, OpId fork);

// The way past a fork's arms is left out unless skipping them is at least as likely as `least`.
template <typename Visit>
void for_each_route(const Program& program, OpId id, Skipping least, const Visit& visit) {
  const Op& op = program.ops[id];
  if (op.kind == Op::Kind::gate) {
    visit(program.after_call(id));
  }
  for (const Arm& arm : op.is_fork() ? program.arms_of(id) : std::span<const Arm>()) {
    visit(arm.target);
    if (op.kind == Op::Kind::branch && !arm.condition) {
      return;
    }
  }
  if (op.kind != Op::Kind::ending && (!op.is_fork() || skipping_of(program, id) >= least)) {
    visit(op.next);
  }
}

// By operation: the first of the straight stretch that it is in. A run passes all of a stretch's marks, or none.
std::vector<OpId> places_of(const Program& program);

enum class Halts : std::uint8_t { left_out, included };

// Every route, even the unlikely.
Graph route_graph(const Program& program, Halts halts = Halts::included);

}  // namespace dlg
