#include "core/odds/solver/exact.hpp"

#include <algorithm>
#include <numeric>

#include "core/odds/solver/arm_tally.hpp"
#include "core/odds/solver/chain.hpp"
#include "core/odds/solver/extremes.hpp"

namespace dlg {
namespace {

// Sums of certain things come out a hair from 1, which would read as 99.99…%.
double tidied(double probability) { return probability > 1 - 1e-12 ? 1 : probability; }

class ExactSolver {
 public:
  ExactSolver(const Program& program, const SolverLimits& limits, Budget& budget)
      : program_(program),
        flow_(program.story.flow),
        budget_(budget),
        space_(program, limits, budget),
        chain_(space_.even_play(), budget),
        loops_(components_of(program.graph)) {
    std::vector<double> starts(space_.size());
    starts[0] = 1;
    chain_.run(std::move(starts));
  }

  StoryOdds scenes_and_endings() {
    StoryOdds odds{.never_ends = tidied(chain_.never_ends())};
    space_.encounters().report(flow_, odds);
    for (SceneId id = 0; id < flow_.scenes.size(); ++id) {
      const Scene& scene = flow_.scenes[id];
      odds.scenes.push_back(scene.heading ? chance_of({scene.start}) : 0);
      if (scene.ending) {
        odds.endings.push_back({id, chance_of({*scene.ending})});
      }
    }
    return odds;
  }

  std::vector<EndingOdds> with_extremes(std::vector<EndingOdds> endings) {
    std::optional<Extremes> extremes;
    if (space_.has_decisions()) {
      extremes.emplace(space_, budget_);
    }
    for (EndingOdds& ending : endings) {
      // Nothing of the state is live at an ending, so it has one node at most.
      const std::span<const NodeId> goal = space_.nodes_at(*flow_.scenes[ending.scene].ending);
      const bool varies = extremes && !goal.empty();
      ending.min = varies ? std::min(ending.probability, tidied(extremes->worst(goal[0]))) : ending.probability;
      ending.max = varies ? std::max(ending.probability, tidied(extremes->best(goal[0]))) : ending.probability;
    }
    return endings;
  }

  StoryDetails details() {
    StoryDetails details{.arms = std::vector<ArmOdds>(flow_.arms.size())};
    ArmTally tally(program_.story);
    for (StepId step = 0; step < flow_.steps.size(); ++step) {
      if (flow_.steps[step].has_arms()) {
        tally_fork(step, tally);
      }
    }
    tally.report(details.arms);
    for (StepId step = 0; step < flow_.steps.size(); ++step) {
      details.passed.push_back(chance_of({step}));
      if (chain_.never_ends() == 0) {
        const std::span<const NodeId> nodes = space_.nodes_at(step);
        details.mean_visits.push_back(std::accumulate(
            nodes.begin(), nodes.end(), 0.0, [&](double sum, NodeId node) { return sum + chain_.visits(node); }));
      }
    }
    for (std::size_t arm = 0; arm < flow_.arms.size(); ++arm) {
      details.arms[arm].passed = chance_of({program_.arm_op(arm)});
    }
    for (auto& [scenes, ops] : program_.routes()) {
      details.routes.push_back({scenes.first, scenes.second, chance_of(std::move(ops))});
    }
    return details;
  }

 private:
  std::vector<double> first_arrivals(const std::vector<OpId>& places, std::span<const NodeId> nodes) {
    // Whatever the state, a run cannot come back from a later loop of the program.
    std::uint32_t last = loops_.of_vertex[places.front()];
    for (const OpId place : places) {
      last = std::min(last, loops_.of_vertex[place]);
    }
    return chain_.first_arrivals(nodes,
                                 [&](NodeId node) { return loops_.of_vertex[space_.place_of_node(node)] >= last; });
  }

  // That a run passes any of the operations.
  double chance_of(std::vector<OpId> places) {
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

  double remember(const std::vector<OpId>& places, const std::vector<double>& arrivals) {
    return chances_[places] = tidied(std::accumulate(arrivals.begin(), arrivals.end(), 0.0));
  }

  void tally_fork(StepId fork, ArmTally& tally) {
    const std::span<const NodeId> nodes = space_.nodes_at(fork);
    const std::vector<double> arrivals = first_arrivals({space_.place_of(fork)}, nodes);
    remember({space_.place_of(fork)}, arrivals);
    Encounters noted_before;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      space_.advance(nodes[i], state_);
      tally.arrive(fork, state_, arrivals[i]);
      const Moves moves = moves_at(program_.story, fork, state_, noted_before, budget_);
      for (std::size_t move = 0; move < moves.weights.size(); ++move) {
        for (const auto [arm, probability] : moves.arms[move]) {
          tally.take(fork, arm, arrivals[i] * moves.weights[move] * probability);
        }
      }
    }
  }

  const Program& program_;
  const Flow& flow_;
  Budget& budget_;
  StateSpace space_;
  Chain chain_;
  Components loops_;
  State state_ = program_.story.start_state;
  std::map<std::vector<OpId>, double> chances_;
};

// Whether the work fitted a budget of its own.
template <typename Work>
bool attempt(Budget& budget, const SolverLimits& limits, const Work& work) {
  try {
    budget.renew(limits.work);
    work();
    return true;
  } catch (const OverBudget&) {
    return false;
  }
}

}  // namespace

StoryOdds solve_exactly(const Program& program, const OddsRequest& request, const std::stop_token& stop) {
  Budget budget(request.limits.work, stop);
  ExactSolver solver(program, request.limits, budget);
  StoryOdds odds = solver.scenes_and_endings();
  if (request.extremes) {
    attempt(budget, request.limits, [&] { odds.endings = solver.with_extremes(odds.endings); });
  }
  if (request.details) {
    attempt(budget, request.limits, [&] { odds.details = solver.details(); });
  }
  return odds;
}

}  // namespace dlg
