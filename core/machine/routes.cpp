#include "core/machine/routes.hpp"

#include <algorithm>
#include <numeric>

#include "core/odds/draw.hpp"

namespace dlg {
namespace {

bool can_spoil(const Program& program, const Arm& arm) {
  if (!arm.weight_key) {
    return false;
  }
  const KeyMeaning& meaning = program.keys[*arm.weight_key];
  if (const std::optional<Expression>& weight = meaning.weight) {
    return weight->op == Operation::variable ? program.game->variables[weight->value].least < 0
                                             : !weight->is_literal() || weight->value < 0;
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

std::vector<OpId> places_of(const Program& program) {
  // A way that must start a place counts twice.
  std::vector<std::uint32_t> ways_in(program.ops.size() + 1);
  ways_in[program.start.op] = ways_in[Program::halt] = 2;
  for (OpId id = 1; id < program.ops.size(); ++id) {
    const Op& op = program.ops[id];
    if (op.is_fork()) {
      for_each_route(program, id, Skipping::unlikely, [&](OpId next) { ways_in[next] += 2; });
    } else if (op.kind != Op::Kind::ending) {
      ways_in[op.next] += op.next > id ? 1 : 2;
    }
  }
  std::vector<OpId> places(program.ops.size());
  std::iota(places.begin(), places.end(), 0);
  for (OpId id = 1; id < program.ops.size(); ++id) {
    if (const Op& op = program.ops[id]; !op.is_fork() && op.kind != Op::Kind::ending && ways_in[op.next] == 1) {
      places[op.next] = places[id];
    }
  }
  return places;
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
