#include "core/analysis/net/net.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/machine/routes.hpp"
#include "core/odds/draw.hpp"

namespace dlg {
namespace {

using BoxPtr = std::shared_ptr<const Box>;

// After a loop has come round this often, a range that still grows leaps to the next number that a test names.
constexpr std::uint32_t patient_rounds = 8;

// Carries ranges forward until none grows.
class RangeFlow {
 public:
  RangeFlow(const Program& program, const Clocks& clocks, const std::vector<Interval>& widest, Budget& budget)
      : program_(program),
        clocks_(clocks),
        widest_(widest),
        budget_(budget),
        ranks_(program.ops.size()),
        marks_(widest.size()) {
    std::uint32_t rank = 0;
    for (const OpId op : forward_order(route_graph(program), program.start.op)) {
      ranks_[op] = rank++;
      program.for_each_input(op, [&](Slot slot, std::optional<Value> literal) {
        for (Value step = -1; literal && step <= 1; ++step) {
          marks_[slot].insert(std::clamp(saturated_sum(*literal, step), widest[slot].least, widest[slot].most));
        }
      });
    }
    Box first(widest);
    for (Slot slot = 0; slot < widest.size(); ++slot) {
      first.set(slot, is_flag(slot) ? widest[slot] : Interval{program.start.state[slot], program.start.state[slot]});
    }
    arrive(program.start.op, std::make_shared<Box>(std::move(first)), false);
    while (!pending_.empty()) {
      const NetNode node = pending_.extract(pending_.begin()).value().second;
      std::vector<NetNode> ways;
      for_each_way(node, [&](OpId op, const BoxPtr& box) {
        ways.push_back(box ? arrive(op, box, ranks_[op] <= ranks_[nodes[node].op]) : nowhere);
      });
      nodes[node].ways = std::move(ways);
    }
  }

  struct Place {
    OpId op = 0;
    BoxPtr box;
    std::vector<NetNode> ways;
    std::uint32_t rounds = 0;
  };

  std::vector<Place> nodes;

 private:
  // Boxes would grow with the story if they kept every flag. They keep one only from a test of it to the next join.
  bool is_flag(Slot slot) const { return program_.game->variables[slot].sort() == Sort::truth; }

  NetNode arrive(OpId op, const BoxPtr& box, bool comes_round) {
    budget_.spend(150 + 20 * box->known().size());
    const Interval time = !clocks_.empty() && clocks_[op] ? (*box)(*clocks_[op]) : Interval{0, 1};
    const auto [entry, is_new] =
        numbers_.try_emplace({op, time.is_single() ? std::optional(time.least) : std::nullopt}, nodes.size());
    const NetNode node = entry->second;
    if (is_new) {
      nodes.push_back({op, box});
    } else {
      Box grown = *nodes[node].box;
      const bool leaps = comes_round && nodes[node].rounds >= patient_rounds;
      if (!grown.take_in(*box, [&](Slot slot, Interval before, Interval after) {
            return leaps ? widened(slot, before, after) : after;
          })) {
        return node;
      }
      nodes[node].box = std::make_shared<Box>(std::move(grown));
      nodes[node].rounds += comes_round ? 1 : 0;
    }
    pending_.emplace(ranks_[op], node);
    return node;
  }

  Interval widened(Slot slot, Interval before, Interval after) const {
    const std::set<Value>& marks = marks_[slot];
    const auto above = marks.lower_bound(after.most);
    const auto below = marks.upper_bound(after.least);
    return {after.least == before.least ? after.least
            : below != marks.begin()    ? *std::prev(below)
                                        : widest_[slot].least,
            after.most == before.most ? after.most
            : above != marks.end()    ? *above
                                      : widest_[slot].most};
  }

  // Null where the test cannot come out so.
  BoxPtr narrowed(const BoxPtr& box, const std::optional<Expression>& test, bool truth) const {
    if (!box || !test) {
      return box;
    }
    Box narrow = *box;
    return narrow.narrow(*program_.game, *test, truth) ? std::make_shared<Box>(std::move(narrow)) : nullptr;
  }

  BoxPtr with(const BoxPtr& box, Slot slot, Interval range) const {
    range = is_flag(slot) ? widest_[slot] : range;
    if (!box || (*box)(slot) == range) {
      return box;
    }
    const auto changed = std::make_shared<Box>(*box);
    changed->set(slot, range);
    return changed;
  }

  template <typename Visit>
  void for_each_way(NetNode node, const Visit& visit) {
    const OpId id = nodes[node].op;
    const BoxPtr box = nodes[node].box;
    const Op& op = program_.ops[id];
    if (op.is_fork()) {
      for_each_arm(id, box, visit);
    } else if (op.kind == Op::Kind::gate) {
      const Call& call = program_.call_of(id);
      const Interval spent = (*box)(call.spent);
      visit(op.next, spent.least == 0 ? with(narrowed(box, call.condition, true), call.spent, {1, 1}) : nullptr);
      visit(program_.after_call(id), spent.most > 0   ? box
                                     : call.condition ? narrowed(box, call.condition, false)
                                                      : nullptr);
    } else if (op.kind == Op::Kind::change) {
      const VariableChange& change = program_.change_of(id);
      visit(op.next, with(box, change.variable, bounds_of(*program_.game, change, std::cref(*box))));
    } else if (op.kind == Op::Kind::mark) {
      visit(op.next, box);
    }
  }

  template <typename Visit>
  void for_each_arm(OpId fork, const BoxPtr& box, const Visit& visit) {
    const Op& op = program_.ops[fork];
    // Where no arm so far is open.
    BoxPtr rest = box;
    bool can_spoil = false;
    for (const Arm& arm : program_.arms_of(fork)) {
      const std::optional<Expression>& test = arm.condition ? program_.keys[*arm.condition].test : std::nullopt;
      const BoxPtr open = narrowed(op.kind == Op::Kind::branch ? rest : box, test, true);
      visit(arm.target, open);
      rest = arm.condition ? narrowed(rest, test, false) : nullptr;
      if (const KeyMeaning* key = open && arm.weight_key ? &program_.keys[*arm.weight_key] : nullptr) {
        const Stake alone{key->weight ? bounds_of(*program_.game, *key->weight, std::cref(*open)).least
                                      : key->fixed_weight};
        can_spoil = can_spoil || resolve_draw({&alone, 1}).is_spoiled;
      }
    }
    const bool can_fail = op.kind == Op::Kind::draw && skipping_of(program_, fork) != Skipping::never;
    visit(op.next, can_fail ? box : rest);
    visit(Program::halt, can_spoil ? box : nullptr);
  }

  const Program& program_;
  const Clocks& clocks_;
  const std::vector<Interval>& widest_;
  Budget& budget_;
  std::vector<std::uint32_t> ranks_;
  // By slot: the numbers at which a test of it can turn.
  std::vector<std::set<Value>> marks_;
  std::map<std::pair<OpId, std::optional<Value>>, NetNode> numbers_;
  std::set<std::pair<std::uint32_t, NetNode>> pending_;
};

template <typename Ways>
void add_open_ways(const Ways& ways, Graph& graph) {
  for (const NetNode to : ways) {
    if (to != nowhere) {
      graph.add(to);
    }
  }
  graph.end_row();
}

}  // namespace

Net::Net(const Program& source, const Clocks& clocks, Budget& budget) : program(source) {
  for (const Value first : program.start.state) {
    ranges.push_back({first, first});
  }
  widest_ = ranges;
  for (const Call& call : program.calls) {
    widest_[call.spent] = call.repeat == Repeat::always ? widest_[call.spent] : Interval{0, 1};
    for (const VariableChange& change : call.changes) {
      const Variable& variable = program.game->variables[change.variable];
      widest_[change.variable] = {variable.least, variable.most};
    }
  }
  RangeFlow flow(program, clocks, widest_, budget);
  Graph found;
  for (const RangeFlow::Place& place : flow.nodes) {
    add_open_ways(place.ways, found);
  }
  // Numbered along the flow, which also drops the copies that nothing leads to any more.
  const std::vector<NetNode> order = forward_order(found, start);
  std::vector<NetNode> numbers(found.size());
  for (NetNode node = 0; node < order.size(); ++node) {
    numbers[order[node]] = node;
  }
  Graph op_by_node;
  for (const NetNode old : order) {
    const RangeFlow::Place& place = flow.nodes[old];
    ops.push_back(place.op);
    boxes.push_back(place.box);
    for (const NetNode to : place.ways) {
      ways.add(to == nowhere ? nowhere : numbers[to]);
    }
    ways.end_row();
    add_open_ways(ways[ways.size() - 1], graph);
    op_by_node.add(place.op);
    op_by_node.end_row();
    if (const std::optional<Slot> slot = written_at(size() - 1)) {
      const bool is_gate = program.ops[place.op].kind == Op::Kind::gate;
      ranges[*slot] = ranges[*slot].with(
          is_gate ? Interval{1, 1} : bounds_of(*program.game, program.change_of(place.op), std::cref(*place.box)));
    }
  }
  sources = reversed(graph);
  copies = reversed(op_by_node, program.ops.size());
  const Components found_parts = components_of(graph);
  parts.of_vertex = found_parts.of_vertex;
  for (std::uint32_t part = 0; part < found_parts.members.size(); ++part) {
    std::vector<NetNode> members(found_parts.members[part].begin(), found_parts.members[part].end());
    std::ranges::sort(members, std::greater());
    for (const NetNode member : members) {
      parts.members.add(member);
    }
    parts.members.end_row();
  }
}

bool Net::is_loop(std::uint32_t part) const {
  const std::span<const NetNode> members = parts.members[part];
  return members.size() > 1 || std::ranges::count(graph[members[0]], members[0]) > 0;
}

std::optional<Slot> Net::written_at(NetNode node) const {
  if (op_at(node).kind == Op::Kind::change) {
    return program.change_of(ops[node]).variable;
  }
  const bool spends = op_at(node).kind == Op::Kind::gate && program.call_of(ops[node]).repeat != Repeat::always;
  return spends ? std::optional(program.call_of(ops[node]).spent) : std::nullopt;
}

}  // namespace dlg
