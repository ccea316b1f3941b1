#include "core/analysis/solver/exact.hpp"

#include <algorithm>
#include <numeric>

namespace dlg {

ExactSolver::ExactSolver(const Program& program, const SolverLimits& limits, Budget& budget)
    : program_(program),
      budget_(budget),
      space_(program, limits, budget),
      chain_(space_.even_play(), budget),
      loops_(components_of(space_.routes())) {
  std::vector<double> starts(space_.size());
  starts[0] = 1;
  chain_.run(std::move(starts));
}

Odds ExactSolver::scenes_and_endings() {
  Odds odds{.is_met = space_.met_ops(),
            .surprises = {space_.surprises().begin(), space_.surprises().end()},
            .never_ends = {tidied(chain_.never_ends())}};
  for (const auto& [start, ending] : program_.scenes) {
    odds.scenes.push_back({{chance_of({start})}, {ending ? chance_of({*ending}) : 0}});
  }
  return odds;
}

Extent ExactSolver::extremes_of(OpId ending) {
  // Nothing of the state is live at an ending, so it has one node at most.
  const std::span<const NodeId> goal = space_.nodes_at(ending);
  if (goal.empty() || !space_.has_decisions()) {
    return {chance_of({ending}), chance_of({ending})};
  }
  if (!extremes_) {
    extremes_.emplace(space_, budget_);
  }
  return {tidied(extremes_->worst(goal[0])), tidied(extremes_->best(goal[0]))};
}

double ExactSolver::mean_visits(OpId mark_or_fork) const {
  const std::span<const NodeId> nodes = space_.nodes_at(mark_or_fork);
  return std::accumulate(nodes.begin(), nodes.end(), 0.0,
                         [&](double sum, NodeId node) { return sum + chain_.visits(node); });
}

Details ExactSolver::details() {
  Details details{.arms = std::vector<ArmOdds>(program_.arms.size())};
  for (OpId op = 0; op < program_.ops.size(); ++op) {
    if (program_.ops[op].is_fork()) {
      std::ranges::copy(arms_of(op), details.arms.begin() + program_.ops[op].index);
    }
  }
  for (OpId op = 0; op < program_.ops.size(); ++op) {
    const bool is_asked = program_.ops[op].kind == Op::Kind::mark || program_.ops[op].is_fork();
    details.passed.push_back({is_asked ? chance_of({op}) : 0});
    if (chain_.never_ends() == 0) {
      details.mean_visits.push_back(is_asked ? mean_visits(op) : 0);
    }
  }
  for (const Program::Route& route : program_.routes) {
    details.routes.push_back({chance_of(route.marks)});
  }
  return details;
}

std::vector<double> ExactSolver::first_arrivals(const std::vector<OpId>& places, std::span<const NodeId> nodes) {
  // Whatever the state, a run cannot come back from a later loop of the program.
  std::uint32_t last = loops_.of_vertex[places.front()];
  for (const OpId place : places) {
    last = std::min(last, loops_.of_vertex[place]);
  }
  return chain_.first_arrivals(nodes,
                               [&](NodeId node) { return loops_.of_vertex[space_.place_of_node(node)] >= last; });
}

double ExactSolver::chance_of(std::vector<OpId> places) {
  if (places.empty()) {
    return 0;
  }
  std::ranges::transform(places, places.begin(), [&](OpId op) { return space_.place_of(op); });
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  if (const auto known = chances_.find(places); known != chances_.end()) {
    return known->second;
  }
  std::vector<NodeId> nodes;
  for (const OpId place : places) {
    nodes.insert(nodes.end(), space_.nodes_at(place).begin(), space_.nodes_at(place).end());
  }
  std::ranges::sort(nodes);
  return remember(places, first_arrivals(places, nodes));
}

double ExactSolver::remember(const std::vector<OpId>& places, const std::vector<double>& arrivals) {
  return chances_[places] = tidied(std::accumulate(arrivals.begin(), arrivals.end(), 0.0));
}

std::vector<ArmOdds> ExactSolver::arms_of(OpId fork) {
  const std::span<const NodeId> nodes = space_.nodes_at(fork);
  const std::vector<double> arrivals = first_arrivals({space_.place_of(fork)}, nodes);
  remember({space_.place_of(fork)}, arrivals);
  ArmShares shares;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    space_.cross_place(nodes[i], now_);
    shares.arrive(program_, now_, arrivals[i]);
    const Moves moves = moves_at(program_, now_, budget_);
    for (std::size_t move = 0; move < moves.weights.size(); ++move) {
      for (const auto [decision, probability] : moves.arms[move]) {
        shares.take(decision, arrivals[i] * moves.weights[move] * probability);
      }
    }
  }
  return shares.odds(program_.ops[fork].kind, /*is_sampled=*/false);
}

}  // namespace dlg
