#include "core/machine/routes.hpp"

#include <algorithm>

#include "core/odds/draw.hpp"

namespace dlg {
namespace {

bool can_spoil(const Program& program, const Arm& arm) {
  if (!arm.weight_key) {
    return false;
  }
  const KeyMeaning& meaning = program.keys[*arm.weight_key];
  if (meaning.weight_variable) {
    return info(program.game->variables[*meaning.weight_variable].type).least < 0;
  }
  const Stake alone{meaning.fixed_weight};
  return resolve_draw({&alone, 1}).is_spoiled;
}

}  // namespace

Skipping skipping_of(const Program& program, OpId fork) {
  Skipping skipping = Skipping::possible;
  for (const Arm& arm : program.arms_of(fork)) {
    if (arm.condition || arm.weight == 0.0) {
      continue;
    }
    if (!arm.weight_key) {
      return Skipping::never;
    }
    skipping = Skipping::unlikely;
  }
  return skipping;
}

Graph route_graph(const Program& program, Halts halts) {
  Graph graph;
  for (OpId id = 0; id < program.ops.size(); ++id) {
    for_each_route(program, id, Skipping::unlikely, [&](OpId next) { graph.add(next); });
    if (halts == Halts::included && program.ops[id].kind == Op::Kind::draw &&
        std::ranges::any_of(program.arms_of(id), [&](const Arm& arm) { return can_spoil(program, arm); })) {
      graph.add(Program::halt);
    }
    graph.end_row();
  }
  return graph;
}

}  // namespace dlg
