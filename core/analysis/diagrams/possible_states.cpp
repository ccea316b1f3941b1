#include "core/analysis/diagrams/possible_states.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace dlg {
namespace {

class Sets {
 public:
  Sets(const Net& net, std::vector<bool> followed, Steps& steps)
      : net_(net), steps_(steps), followed_(std::move(followed)), is_followed_(followed_.size()) {
    for (const Call& call : net.program.calls) {
      for (const VariableChange& change : call.changes) {
        followed_[change.variable] =
            followed_[change.variable] && change.source == Source::fixed && change.operands[0].is_literal();
      }
    }
    for (Slot slot = 0; slot < followed_.size(); ++slot) {
      followed_[slot] = followed_[slot] && steps.level_of(slot) != Diagrams::leaf_level;
      if (followed_[slot]) {
        is_followed_[steps.level_of(slot)] = true;
      }
    }
  }

  Diagram first() {
    Diagram states = Diagrams::one;
    for (Slot slot = 0; slot < followed_.size(); ++slot) {
      const Value value = net_.program.start.state[slot];
      states = followed_[slot] ? diagrams_.least(states, among(slot, {value, value})) : states;
    }
    return states;
  }

  // Those of the states that can take the way, as they are after it.
  Diagram along(NetNode node, std::size_t way, Diagram states) {
    const Op& op = net_.op_at(node);
    states = diagrams_.least(states, allowing(node, way));
    const std::optional<Slot> slot = way == 0 ? net_.written_at(node) : std::nullopt;
    if (!slot || !followed_[*slot]) {
      return states;
    }
    if (op.kind == Op::Kind::gate) {
      return set_to(states, *slot, 1);
    }
    const Game& game = *net_.program.game;
    const VariableChange& change = net_.program.change_of(net_.ops[node]);
    const Value value = change.operands[0].value;
    if (change.assignment == Assignment::set) {
      return set_to(states, *slot, changed(game, change, 0, value));
    }
    const Value least = game.variables[*slot].least;
    const Value most = game.variables[*slot].most;
    states = diagrams_.moved(states, steps_.level_of(*slot),
                             change.assignment == Assignment::add ? saturated_product(value, -1) : value, everything);
    if (Interval{least, most} == everything) {
      return states;
    }
    const Diagram under = set_to(diagrams_.least(states, among(*slot, {everything.least, least})), *slot, least);
    const Diagram over = set_to(diagrams_.least(states, among(*slot, {most, everything.most})), *slot, most);
    return diagrams_.most(diagrams_.least(states, among(*slot, {least, most})), diagrams_.most(under, over));
  }

 private:
  static constexpr Interval everything{std::numeric_limits<Value>::min(), std::numeric_limits<Value>::max()};

  Diagram among(Slot slot, Interval range) {
    const std::array<Diagrams::Edge, 3> all{{{saturated_sum(range.least, -1), Diagrams::zero},
                                             {range.most, Diagrams::one},
                                             {everything.most, Diagrams::zero}}};
    const std::span edges =
        std::span(all).first(range.most < everything.most ? 3 : 2).subspan(range.least > everything.least ? 0 : 1);
    return diagrams_.node(steps_.level_of(slot), edges);
  }

  template <typename IsForgotten>
  Diagram forgetting(Diagram states, Level end, const IsForgotten& is_forgotten) {
    return diagrams_.rebuilt(states, end, [&](Level level, std::span<const Diagrams::Edge> edges) {
      Diagram any = Diagrams::zero;
      for (const Diagrams::Edge& edge : is_forgotten(level) ? edges : edges.first(0)) {
        any = diagrams_.most(any, edge.to);
      }
      return is_forgotten(level) ? any : diagrams_.node(level, edges);
    });
  }

  Diagram set_to(Diagram states, Slot slot, Value value) {
    const Level own = steps_.level_of(slot);
    return diagrams_.least(forgetting(states, own + 1, [&](Level level) { return level == own; }),
                           among(slot, {value, value}));
  }

  Diagram allowing(NetNode node, std::size_t way) {
    if (net_.ways[node].size() == 1) {
      return Diagrams::one;
    }
    std::vector<Diagram> worths(net_.ways[node].size(), Diagrams::zero);
    worths[way] = Diagrams::one;
    return forgetting(steps_.worth_at(node, worths, any_play), Diagrams::leaf_level,
                      [&](Level level) { return !is_followed_[level]; });
  }

  const Net& net_;
  Steps& steps_;
  Diagrams& diagrams_ = steps_.diagrams;
  // By slot, and by level.
  std::vector<bool> followed_;
  std::vector<bool> is_followed_;
};

}  // namespace

std::set<std::vector<bool>> groups_of(const Net& net, const std::vector<bool>& followed) {
  const auto is_flag = [&](Slot slot) { return net.program.game->variables[slot].sort() == Sort::truth; };
  std::set<std::vector<bool>> groups;
  for (std::uint32_t part = 0; part < net.parts.members.size(); ++part) {
    if (!net.is_loop(part)) {
      continue;
    }
    std::vector<bool> own(followed.size());
    for (const NetNode node : net.parts.members[part]) {
      if (const std::optional<Slot> slot = net.written_at(node)) {
        own[*slot] = followed[*slot];
      }
      if (net.op_at(node).kind == Op::Kind::gate) {
        net.program.for_each_input(net.ops[node], [&](Slot slot, auto /*literal*/) {
          own[slot] = own[slot] || (followed[slot] && is_flag(slot));
        });
      }
    }
    std::vector<bool> group = own;
    for (const Call& call : net.program.calls) {
      if (std::ranges::any_of(call.changes, [&](const VariableChange& change) { return own[change.variable]; })) {
        group[call.spent] = followed[call.spent];
        for (const VariableChange& change : call.changes) {
          group[change.variable] = group[change.variable] || (followed[change.variable] && is_flag(change.variable));
        }
      }
    }
    groups.insert(std::move(group));
  }
  return groups;
}

std::vector<Diagram> possible_states(const Net& net, std::vector<bool> followed, Steps& steps,
                                     const std::function<void(std::span<Diagram>)>& tidy) {
  Sets sets(net, std::move(followed), steps);
  std::vector<Diagram> states(net.program.ops.size());
  states[net.ops[Net::start]] = sets.first();
  std::set<NetNode> stale{Net::start};
  // A counter that is followed without what holds it back would grow for ever.
  constexpr std::size_t most_passes = 60;
  std::size_t rounds = 0;
  for (NetNode node = Net::start; !stale.empty();) {
    const auto next = stale.lower_bound(node);
    if (next == stale.end() && ++rounds > most_passes) {
      throw OverBudget();
    }
    node = stale.extract(next != stale.end() ? next : stale.begin()).value();
    for (std::size_t way = 0; way < net.ways[node].size(); ++way) {
      if (const NetNode to = net.ways[node][way]; to != nowhere) {
        const Diagram more = steps.diagrams.most(states[net.ops[to]], sets.along(node, way, states[net.ops[node]]));
        if (std::exchange(states[net.ops[to]], more) != more) {
          stale.insert(to);
        }
      }
    }
    tidy(states);
  }
  return states;
}

}  // namespace dlg
