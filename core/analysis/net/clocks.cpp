#include <algorithm>
#include <map>
#include <set>

#include "core/analysis/net/net.hpp"

namespace dlg {
namespace {

constexpr std::uint64_t most_ticks = 64;
constexpr std::size_t most_copied_nodes = 200'000;

// 1 or -1 for a change by a fixed step, and else 0.
int direction_of(const Net& net, NetNode node) {
  if (net.op_at(node).kind != Op::Kind::change) {
    return 0;
  }
  const VariableChange& change = net.program.change_of(net.ops[node]);
  const Expression& step = change.operands[0];
  if (change.assignment == Assignment::set || change.source != Source::fixed || !step.is_literal()) {
    return 0;
  }
  return (step.value > 0) == (change.assignment == Assignment::add) ? 1 : -1;
}

// Whether several loops, none of them half as large, are left of it without the slot's changes.
bool parts_loop(const Net& net, std::span<const NetNode> members, Slot slot) {
  Graph rest;
  for (const NetNode node : members) {
    for (const NetNode to : net.written_at(node) == slot ? std::span<const NetNode>() : net.graph[node]) {
      if (net.part_of(to) == net.part_of(node)) {
        rest.add(std::ranges::lower_bound(members, to, std::greater()) - members.begin());
      }
    }
    rest.end_row();
  }
  const Components lesser = components_of(rest);
  std::size_t loops = 0;
  for (std::size_t part = 0; part < lesser.members.size(); ++part) {
    if (2 * lesser.members[part].size() > members.size()) {
      return false;
    }
    loops += lesser.members[part].size() > 1 ? 1 : 0;
  }
  return loops > 1;
}

std::optional<Slot> clock_of(const Net& net, std::span<const NetNode> members, Budget& budget) {
  std::map<Slot, int> directions;
  std::set<Slot> tested;
  for (const NetNode node : members) {
    if (const std::optional<Slot> slot = net.written_at(node)) {
      int& direction = directions.try_emplace(*slot, direction_of(net, node)).first->second;
      direction = direction == direction_of(net, node) ? direction : 0;
    } else if (net.op_at(node).is_fork()) {
      net.program.for_each_input(net.ops[node], [&](Slot read, auto /*literal*/) { tested.insert(read); });
    }
  }
  for (const auto& [slot, direction] : directions) {
    const std::uint64_t ticks = (*net.boxes[members.back()])(slot).width();
    if (direction != 0 && tested.contains(slot) && ticks <= most_ticks && ticks * members.size() <= most_copied_nodes) {
      budget.spend(100 * members.size());
      if (parts_loop(net, members, slot)) {
        return slot;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Clocks clocks_of(const Net& net, Budget& budget) {
  Clocks clocks;
  for (std::uint32_t part = 0; part < net.parts.members.size(); ++part) {
    const std::span<const NetNode> members = net.parts.members[part];
    if (const std::optional<Slot> clock = members.size() > 1 ? clock_of(net, members, budget) : std::nullopt) {
      clocks.resize(net.program.ops.size());
      for (const NetNode node : members) {
        clocks[net.ops[node]] = clock;
      }
    }
  }
  return clocks;
}

}  // namespace dlg
