#include "core/analysis/solver/state_space.hpp"

#include <algorithm>
#include <numeric>

#include "core/machine/routes.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_state_bytes = std::size_t{128} << 20;
// Looking up a state, in the budget's steps of arithmetic.
constexpr std::uint64_t lookup_work = 30;

}  // namespace

StateSpace::StateSpace(const Program& program, const SolverLimits& limits, Budget& budget)
    : program_(program), limits_(limits), routes_(route_graph(program)), liveness_(program, routes_, budget) {
  find_places();
  Situation now = program.start;
  states_.number_of(now.op, now.state);
  Graph place_by_node;
  for (NodeId node = 0; node < size(); ++node) {
    budget.spend(lookup_work);
    if (cross_place(node, now)) {
      expand(now, budget);
    } else {
      add_transition(now, 1);
      end_move(1);
    }
    has_decisions_ = has_decisions_ || moves_.size() > first_moves_.back() + 1;
    first_moves_.push_back(static_cast<std::uint32_t>(moves_.size()));
    place_by_node.add(states_.op_of(node));
    place_by_node.end_row();
  }
  nodes_by_place_ = reversed(place_by_node, program.ops.size());
}

Rows<Transition> StateSpace::even_play() const {
  Rows<Transition> rows;
  for (NodeId node = 0; node < size(); ++node) {
    for (std::uint32_t index = first_moves_[node]; index < first_moves_[node + 1]; ++index) {
      for (const auto [to, probability] : moves_[index]) {
        if (probability * weights_[index] > 0) {
          rows.add({to, probability * weights_[index]});
        }
      }
    }
    rows.end_row();
  }
  return rows;
}

std::vector<bool> StateSpace::met_ops() const {
  std::vector<bool> is_met(program_.ops.size());
  for (OpId op = 0; op < is_met.size(); ++op) {
    is_met[op] = !nodes_at(op).empty();
  }
  return is_met;
}

bool StateSpace::cross_place(NodeId node, Situation& now) const {
  now.op = states_.op_of(node);
  states_.restore(node, now.state);
  while (!is_decided(now.op)) {
    // Any value will do for a roll that nothing reads.
    advance(program_, now,
            program_.is_roll(now.op) ? outcome(*program_.game, program_.change_of(now.op), now.state, 0).value : 0);
    if (places_[now.op] == now.op) {
      return false;
    }
  }
  return true;
}

bool StateSpace::is_decided(OpId op) const {
  return program_.ops[op].is_fork() || program_.ops[op].kind == Op::Kind::ending ||
         (program_.is_roll(op) && liveness_.matters(op));
}

// A place starts wherever routes meet or part. A call parts them only if it has a roll that matters.
void StateSpace::find_places() {
  const std::vector<Op>& ops = program_.ops;
  // A way that must start a place counts twice.
  std::vector<std::uint32_t> ways_in(ops.size());
  ways_in[program_.start.op] = ways_in[Program::halt] = 2;
  for (OpId id = 0; id < ops.size(); ++id) {
    if (ops[id].kind == Op::Kind::change && is_decided(id)) {
      ways_in[id + program_.call_of(id).changes.size() - ops[id].part] += 2;
    }
    for (const OpId next : ops[id].kind == Op::Kind::gate ? std::span(&ops[id].next, 1) : routes_[id]) {
      ways_in[next] += ops[id].is_fork() || ops[next].kind == Op::Kind::ending ? 2 : 1;
    }
  }
  const auto runs_on = [&](OpId id) {
    return !ops[id].is_fork() && !routes_[id].empty() && ways_in[ops[id].next] == 1;
  };
  places_.resize(ops.size());
  std::iota(places_.begin(), places_.end(), 0);
  for (OpId first = 0; first < ops.size(); ++first) {
    for (OpId id = first; ways_in[first] != 1 && runs_on(id); id = ops[id].next) {
      places_[ops[id].next] = first;
    }
  }
}

void StateSpace::expand(Situation& now, Budget& budget) {
  const OpId op = now.op;
  if (program_.ops[op].is_fork()) {
    const Moves moves = moves_at(program_, now, budget);
    surprises_.insert(moves.surprises.begin(), moves.surprises.end());
    for (std::size_t index = 0; index < moves.weights.size(); ++index) {
      for (const auto [decision, probability] : moves.arms[index]) {
        now.op = op;
        advance(program_, now, decision);
        add_transition(now, probability);
      }
      end_move(moves.weights[index]);
    }
  } else if (program_.is_roll(op)) {
    expand_roll(now, budget);
  }
}

void StateSpace::expand_roll(Situation& now, Budget& budget) {
  const OpId op = now.op;
  const VariableChange& change = program_.change_of(op);
  const std::uint64_t count = outcome_count(change);
  if (count > limits_.transitions) {
    throw OverBudget();
  }
  budget.spend(count * lookup_work);
  std::vector<std::pair<Slot, Value>> before;
  for (const VariableChange& each : program_.call_of(op).changes) {
    before.emplace_back(each.variable, now.state[each.variable]);
  }
  for (std::uint64_t index = 0; index < count; ++index) {
    now.op = op;
    for (const auto& [slot, value] : before) {
      now.state[slot] = value;
    }
    if (const auto [value, probability] = outcome(*program_.game, change, now.state, index); probability > 0) {
      advance(program_, now, value);
      add_transition(now, probability);
    }
  }
  end_move(1);
}

void StateSpace::add_transition(const Situation& to, double probability) {
  const NodeId node = states_.number_of(to.op, to.state);
  // Rolls that are held in range come to one state many times in a row.
  if (moves_.item_count() > moves_.start(moves_.size()) && moves_.last_item().to == node) {
    moves_.last_item().probability += probability;
    return;
  }
  moves_.add({node, probability});
  if (size() > limits_.states || moves_.item_count() > limits_.transitions || states_.bytes() > most_state_bytes) {
    throw OverBudget();
  }
}

void StateSpace::end_move(double weight) {
  moves_.end_row();
  weights_.push_back(weight);
}

}  // namespace dlg
