#include "core/odds/solver/state_space.hpp"

#include <algorithm>
#include <numeric>

namespace dlg {
namespace {

constexpr std::size_t most_state_bytes = std::size_t{128} << 20;
// Looking up a state, in the budget's steps of arithmetic.
constexpr std::uint64_t lookup_work = 30;

}  // namespace

StateSpace::StateSpace(const Program& program, const SolverLimits& limits, Budget& budget)
    : program_(program), limits_(limits), liveness_(program, budget) {
  find_places();
  State state = program.story.start_state;
  states_.number_of(program.story.start, state);
  Graph place_by_node;
  for (NodeId node = 0; node < size(); ++node) {
    expand(advance(node, state), state, budget);
    has_decisions_ = has_decisions_ || moves_.size() > first_moves_.back() + 1;
    first_moves_.push_back(static_cast<std::uint32_t>(moves_.size()));
    place_by_node.add(states_.op_of(node));
    place_by_node.end_row();
  }
  nodes_by_place_ = reversed(place_by_node, program.ops.size());
  for (StepId step = 0; step < program.story.flow.steps.size(); ++step) {
    encounters_.note(nodes_at(step).empty() ? std::nullopt : surprise_in_detour(program.story.flow, step));
  }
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

OpId StateSpace::advance(NodeId node, State& state) const {
  states_.restore(node, state);
  for (OpId id = states_.op_of(node);; id = program_.ops[id].next) {
    const Op& op = program_.ops[id];
    if (op.kind == Op::Kind::ending || places_[op.next] == op.next) {
      return id;
    }
    if (op.kind == Op::Kind::change && liveness_.matters(op)) {
      apply_change(program_.story.game(), *op.change, outcome(*op.change, state, 0).value, state);
    }
  }
}

// A place starts wherever routes meet or part.
void StateSpace::find_places() {
  const std::vector<Op>& ops = program_.ops;
  // A way that must start a place counts twice.
  std::vector<std::uint32_t> ways_in(ops.size());
  ways_in[program_.story.start] = 2;
  for (OpId id = 0; id < ops.size(); ++id) {
    const Op& op = ops[id];
    const bool parts =
        op.kind == Op::Kind::fork || op.kind == Op::Kind::gate || (op.is_random() && liveness_.matters(op));
    for (const OpId next : program_.graph[id]) {
      ways_in[next] += parts || ops[next].kind == Op::Kind::ending ? 2 : 1;
    }
  }
  places_.resize(ops.size());
  std::iota(places_.begin(), places_.end(), 0);
  for (OpId first = 0; first < ops.size(); ++first) {
    for (OpId id = ops[first].next; ways_in[first] != 1 && ways_in[id] == 1; id = ops[id].next) {
      places_[id] = first;
    }
  }
}

void StateSpace::expand(OpId id, State& state, Budget& budget) {
  const Story& story = program_.story;
  const Op& op = program_.ops[id];
  budget.spend(lookup_work);
  if (op.kind == Op::Kind::fork) {
    const Moves moves = moves_at(story, id, state, encounters_, budget);
    for (std::size_t index = 0; index < moves.weights.size(); ++index) {
      for (const auto [arm, probability] : moves.arms[index]) {
        add_transition(program_.after_fork(id, arm), state, probability);
      }
      end_move(moves.weights[index]);
    }
  } else if (op.kind == Op::Kind::change && liveness_.matters(op)) {
    expand_change(op, state, budget);
  } else if (op.kind != Op::Kind::ending) {
    const bool skips = op.kind == Op::Kind::gate && !(liveness_.matters(op) && op.call->would_run(story.game(), state));
    if (op.kind == Op::Kind::gate && !skips && op.call->repeat != Repeat::always) {
      state[story.game().spent_slot(op.call->command)] = 1;
    }
    add_transition(skips ? op.skip : op.next, state, 1);
    end_move(1);
  }
}

void StateSpace::expand_change(const Op& op, State& state, Budget& budget) {
  const VariableChange& change = *op.change;
  const std::uint64_t count = outcome_count(change);
  if (count > limits_.transitions) {
    throw OverBudget();
  }
  budget.spend(count * lookup_work);
  const Value before = state[change.variable];
  for (std::uint64_t index = 0; index < count; ++index) {
    state[change.variable] = before;
    if (const auto [value, probability] = outcome(change, state, index); probability > 0) {
      apply_change(program_.story.game(), change, value, state);
      add_transition(op.next, state, probability);
    }
  }
  end_move(1);
}

void StateSpace::add_transition(OpId to, const State& state, double probability) {
  const NodeId node = states_.number_of(to, state);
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
