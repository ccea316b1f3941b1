// The order of the variables, and tests as diagrams.

#include "core/analysis/diagrams/steps.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace dlg {
namespace {

// Two counters with no bounds cannot be compared by cases.
constexpr std::size_t most_cases = 200'000;

bool is_thrown(const Game& game, const VariableChange& change) {
  bool has_die = change.source != Source::fixed;
  for_each_read(game, change.operands[0], [&](Slot slot, auto /*literal*/) {
    has_die = has_die || game.variables[slot].role == Variable::Role::die;
  });
  return has_die && change.assignment == Assignment::set;
}

}  // namespace

Steps::Steps(const Net& net, Diagrams& store, Budget& budget)
    : diagrams(store),
      conditions(net.ways.item_count()),
      net_(net),
      game_(*net.program.game),
      budget_(budget),
      levels_(net.ranges.size(), Diagrams::leaf_level),
      has_condition_(conditions.size()) {
  order_variables();
}

Steps::Steps(const Net& net, const Steps& other) : Steps(net, other.diagrams, other.budget_) {
  levels_ = other.levels_;
  slots_ = other.slots_;
}

// Going backward, a variable leaves a diagram where the story first changes it, and that is cheapest at the top. So the
// last to be changed comes first, and before all come those that are thrown afresh again and again.
void Steps::order_variables() {
  std::map<Slot, std::pair<std::uint32_t, std::int64_t>> firsts;
  std::map<Slot, std::set<OpId>> throws;
  for (NetNode node = 0; node < net_.size(); ++node) {
    if (const std::optional<Slot> slot = net_.written_at(node)) {
      const std::pair place(net_.part_of(node), -std::int64_t{net_.ops[node]});
      auto& first = firsts.try_emplace(*slot, place).first->second;
      first = std::max(first, place);
      if (net_.op_at(node).kind == Op::Kind::change && is_thrown(game_, net_.program.change_of(net_.ops[node]))) {
        throws[*slot].insert(net_.ops[node]);
      }
    }
  }
  const auto rank = [&](Slot slot) {
    return std::pair(game_.variables[slot].role == Variable::Role::die ? 0
                     : throws[slot].size() > 1                         ? 1
                                                                       : 2,
                     firsts[slot]);
  };
  std::ranges::transform(firsts, std::back_inserter(slots_), [](const auto& entry) { return entry.first; });
  std::ranges::sort(slots_, {}, rank);
  for (const Slot slot : slots_) {
    levels_[slot] = first_parts_.size();
    first_parts_.push_back(firsts[slot].first);
    first_lasting_ += rank(slot).first < 2 ? 1 : 0;
  }
}

Diagram Steps::settled(Diagram diagram, std::uint32_t part) {
  const auto is_unchanged = [&](Level level) { return level < slots_.size() && first_parts_[level] < part; };
  while (is_unchanged(diagrams.level_of(diagram))) {
    diagram = diagrams.child(diagram, net_.program.start.state[slots_[diagrams.level_of(diagram)]]);
  }
  if (diagrams.level_of(diagram) >= first_lasting_) {
    return diagram;
  }
  return diagrams.rebuilt(diagram, first_lasting_, [&](Level level, std::span<const Diagrams::Edge> edges) {
    std::vector<Diagrams::Edge> below(edges.begin(), edges.end());
    for (Diagrams::Edge& edge : below) {
      edge.to = diagrams.level_of(edge.to) >= first_lasting_ ? settled(edge.to, part) : edge.to;
    }
    return diagrams.node(level, below);
  });
}

Diagram Steps::clipped(Diagram diagram, NetNode node, std::optional<Slot> slot) {
  if (diagrams.is_constant(diagram)) {
    return diagram;
  }
  slot = slot.value_or(slots_[diagrams.level_of(diagram)]);
  const Variable& variable = game_.variables[*slot];
  const Interval range =
      variable.sort() == Sort::whole ? (*net_.boxes[node])(*slot) : Interval{variable.least, variable.most};
  return range == Interval{variable.least, variable.most} ? diagram : diagrams.moved(diagram, levels_[*slot], 0, range);
}

double Steps::value_in(Diagram diagram, const State& state) const {
  while (!diagrams.is_constant(diagram)) {
    diagram = diagrams.child(diagram, state[slots_[diagrams.level_of(diagram)]]);
  }
  return diagrams.number_of(diagram);
}

double Steps::at_start(Diagram diagram) const { return value_in(diagram, net_.program.start.state); }

std::vector<Slot> Steps::slots_in(Diagram diagram) {
  std::vector<Slot> slots;
  diagrams.for_each_node(diagram, Diagrams::leaf_level,
                         [&](Level level, auto /*edges*/) { slots.push_back(slots_[level]); });
  return slots;
}

// Halves the range of one variable after another, until the expression's own range can be read.
Diagram Steps::table_of(const Expression& expression, NetNode node, const Reading& read) {
  const State& first = net_.program.start.state;
  const auto known = [&](Slot slot) {
    return levels_[slot] == Diagrams::leaf_level ? Interval{first[slot], first[slot]} : (*net_.boxes[node])(slot);
  };
  std::map<Level, Interval> ranges;
  for_each_read(game_, expression, [&](Slot slot, auto /*literal*/) {
    if (!known(slot).is_single()) {
      ranges.emplace(levels_[slot], known(slot));
    }
  });
  const RangeOf range_of = [&](Slot slot) {
    const auto found = ranges.find(levels_[slot]);
    return found != ranges.end() ? found->second : known(slot);
  };
  std::size_t cases = 0;
  const auto table_from = [&](const auto& self, auto variable) -> Diagram {
    if (variable == ranges.end()) {
      return diagrams.constant(*read(bounds_of(game_, expression, range_of)));
    }
    const Interval whole = variable->second;
    std::vector<Diagrams::Edge> edges;
    for (std::vector<Interval> ahead{whole}; !ahead.empty();) {
      budget_.spend(60 + 20 * ranges.size());
      if (++cases > most_cases) {
        throw OverBudget();
      }
      const Interval range = variable->second = ahead.back();
      ahead.pop_back();
      if (const std::optional<double> number = read(bounds_of(game_, expression, range_of))) {
        edges.push_back({range.most, diagrams.constant(*number)});
      } else if (range.is_single()) {
        edges.push_back({range.most, self(self, std::next(variable))});
      } else {
        const Value middle = std::midpoint(range.least, range.most);
        ahead.insert(ahead.end(), {{middle + 1, range.most}, {range.least, middle}});
      }
    }
    variable->second = whole;
    return diagrams.node(variable->first, edges);
  };
  return table_from(table_from, ranges.begin());
}

Diagram Steps::truth_of(const Expression& test, NetNode node) {
  const auto contrary = [&](const Expression& part) {
    return diagrams.choose(truth_of(part, node), Diagrams::zero, Diagrams::one);
  };
  switch (test.op) {
    case Operation::key:
      return truth_of(game_.keys[test.value].expression, node);
    case Operation::negation:
      return contrary(test.parts[0]);
    case Operation::available: {
      const Command& command = game_.commands[test.value];
      return diagrams.least(contrary({Operation::variable, command.spent}),
                            truth_of(command.condition.value_or(Expression{.value = 1}), node));
    }
    case Operation::all:
    case Operation::any: {
      Diagram whole = truth_of(test.parts[0], node);
      for (const Expression& part : std::span(test.parts).subspan(1)) {
        whole = test.op == Operation::all ? diagrams.least(whole, truth_of(part, node))
                                          : diagrams.most(whole, truth_of(part, node));
      }
      return whole;
    }
    default:
      return table_of(test, node, [](Interval truth) {
        return truth.is_single() ? std::optional<double>(truth.least) : std::nullopt;
      });
  }
}

Diagram Steps::condition_of(NetNode node, std::size_t way, const std::function<Diagram()>& make) {
  const std::size_t number = net_.ways.start(node) + way;
  if (!has_condition_[number]) {
    conditions[number] = make();
    has_condition_[number] = true;
  }
  return conditions[number];
}

Diagram Steps::would_run(NetNode gate) {
  return condition_of(gate, 0, [&] {
    const Call& call = net_.program.call_of(net_.ops[gate]);
    return diagrams.choose(truth_of({Operation::variable, call.spent}, gate), Diagrams::zero,
                           truth_of(call.condition.value_or(Expression{.value = 1}), gate));
  });
}

Diagram Steps::openness(NetNode fork, std::size_t arm) {
  const std::optional<KeyId> key = net_.program.arms_of(net_.ops[fork])[arm].condition;
  return !key ? Diagrams::one : condition_of(fork, arm, [&] {
    const std::optional<Expression>& test = net_.program.keys[*key].test;
    return test ? truth_of(*test, fork) : diagrams.constant(0.5);
  });
}

Diagram Steps::blend(Blend how, std::span<const Diagrams::Share> shares, Diagram otherwise) {
  if (how == Blend::mean) {
    return diagrams.mean(shares, otherwise);
  }
  const Diagram neutral = how == Blend::least ? Diagrams::one : Diagrams::zero;
  Diagram whole = neutral;
  Diagram is_any_open = Diagrams::zero;
  // Those that are always open go first, since they can settle all.
  for (const bool is_sure : {true, false}) {
    for (const auto& [value, weight, scale] : shares) {
      if ((weight == Diagrams::one) == is_sure && whole != Diagrams::one - neutral) {
        const Diagram offered = diagrams.choose(weight, value, neutral);
        whole = how == Blend::least ? diagrams.least(whole, offered) : diagrams.most(whole, offered);
        is_any_open = diagrams.choose(weight, Diagrams::one, is_any_open);
      }
    }
  }
  return diagrams.choose(is_any_open, whole, otherwise);
}

Diagram Steps::worth_at(NetNode node, std::span<const Diagram> ways, Play play) {
  const Op::Kind kind = net_.op_at(node).kind;
  const auto first = std::ranges::find_if(ways, [](Diagram way) { return way != closed_way; });
  Diagram only = first != ways.end() ? *first : Diagrams::zero;
  if (kind == Op::Kind::change) {
    return change_worth(node, only, play);
  }
  if (kind == Op::Kind::gate && ways[0] != closed_way) {
    const std::optional<Slot> spent = net_.written_at(node);
    only = spent ? diagrams.moved(only, levels_[*spent], 0, {1, 1}) : only;
    return ways[1] == closed_way || ways[1] == only ? only : diagrams.choose(would_run(node), only, ways[1]);
  }
  if (std::ranges::all_of(ways, [&](Diagram way) { return way == only || way == closed_way; })) {
    return only;
  }
  if (kind == Op::Kind::branch) {
    return branch_worth(node, ways, play);
  }
  return over_guesses(node, play.choice, [&](const std::vector<Diagram>& opens) {
    if (kind == Op::Kind::draw) {
      return draw_worth(stakes_of(node, opens), ways, play);
    }
    // An option that the player dislikes is taken only where no other is open.
    std::vector<Diagrams::Share> liked;
    std::vector<Diagrams::Share> disliked;
    for (std::size_t arm = 0; arm < opens.size(); ++arm) {
      const double share = play.is_free ? 1 : net_.program.arms_of(net_.ops[node])[arm].share;
      if (ways[arm] != closed_way) {
        (share > 0 ? liked : disliked).push_back({ways[arm], opens[arm], share > 0 ? share : 1});
      }
    }
    return blend(play.choice, liked,
                 blend(play.choice, disliked, ways[opens.size()] != closed_way ? ways[opens.size()] : only));
  });
}

}  // namespace dlg
