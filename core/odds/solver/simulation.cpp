#include "core/odds/solver/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "core/odds/generator.hpp"
#include "core/odds/solver/arm_tally.hpp"
#include "core/odds/solver/encounters.hpp"

namespace dlg {
namespace {

constexpr std::uint64_t seed = 1;
// Operations, with each arm of a fork counted as one. They are a few seconds' worth.
constexpr std::uint64_t most_work = 100'000'000;
constexpr std::uint64_t most_work_in_run = 1'000'000;
constexpr std::size_t fewest_runs = 30;

// Wilson's interval, which does not shrink to nothing at 0% and 100%.
double half_interval(double share, double runs) {
  constexpr double z = 1.959964;
  return z * std::sqrt(share * (1 - share) / runs + z * z / (4 * runs * runs)) / (1 + z * z / runs);
}

class Simulation {
 public:
  Simulation(const Program& program, const std::stop_token& stop)
      : program_(program),
        story_(program.story),
        stop_(stop),
        routes_(program.routes()),
        counts_(program.ops.size() + routes_.size()),
        route_of_(program.ops.size()),
        tally_(program.story) {
    std::size_t counter = program.ops.size();
    for (const auto& [scenes, ops] : routes_) {
      for (const OpId op : ops) {
        route_of_[op] = counter;
      }
      ++counter;
    }
  }

  StoryOdds run(const OddsRequest& request) {
    while (runs_ < request.limits.runs && (runs_ < fewest_runs || work_ < most_work)) {
      ++runs_;
      stopped_ += play() ? 0 : 1;
    }
    StoryOdds odds{.exact = false, .runs = runs_, .stopped_runs = stopped_, .never_ends = share(stopped_)};
    const Flow& flow = story_.flow;
    const auto with_margin = [&](double chance) {
      odds.margin = std::max(odds.margin, half_interval(chance, static_cast<double>(runs_)));
      return chance;
    };
    with_margin(odds.never_ends);
    for (SceneId id = 0; id < flow.scenes.size(); ++id) {
      odds.scenes.push_back(flow.scenes[id].heading ? with_margin(passed(flow.scenes[id].start)) : 0);
      if (const std::optional<StepId> ending = flow.scenes[id].ending) {
        odds.endings.push_back({id, with_margin(passed(*ending))});
      }
    }
    for (StepId step = 0; step < flow.steps.size(); ++step) {
      encounters_.note(passed(step) > 0 ? surprise_in_detour(flow, step) : std::nullopt);
    }
    encounters_.report(flow, odds);
    odds.details = request.details ? std::optional(details()) : std::nullopt;
    return odds;
  }

 private:
  struct Count {
    std::size_t last_run = 0;
    std::uint64_t runs = 0;
    std::uint64_t visits = 0;
  };

  double share(std::uint64_t count) const { return static_cast<double>(count) / static_cast<double>(runs_); }
  double passed(std::size_t counter) const { return share(counts_[counter].runs); }

  // Whether it is the run's first visit.
  bool count(std::size_t counter) {
    Count& tally = counts_[counter];
    const bool is_first = tally.last_run != runs_;
    tally = {runs_, tally.runs + (is_first ? 1 : 0), tally.visits + 1};
    return is_first;
  }

  // Whether the run ended.
  bool play() {
    state_ = story_.start_state;
    work_ += state_.size() / 16;
    const std::uint64_t limit = work_ + most_work_in_run + 10 * program_.ops.size();
    for (OpId id = story_.start; ++work_ < limit;) {
      if (stop_.stop_requested()) {
        throw Stopped();
      }
      const Op& op = program_.ops[id];
      const bool is_first = count(id);
      if (route_of_[id] != 0) {
        count(route_of_[id]);
      }
      if (op.kind == Op::Kind::ending) {
        return true;
      }
      id = op.kind == Op::Kind::fork ? take_fork(id, is_first) : perform(op);
    }
    return false;
  }

  OpId perform(const Op& op) {
    const Game& game = story_.game();
    if (op.kind == Op::Kind::change) {
      apply_change(game, *op.change, draw_value(*op.change, state_, op.is_random() ? generator_.fraction() : 0),
                   state_);
    } else if (op.kind == Op::Kind::gate) {
      if (!op.call->would_run(game, state_)) {
        return op.skip;
      }
      state_[game.spent_slot(op.call->command)] = op.call->repeat == Repeat::always ? 0 : 1;
    }
    return op.next;
  }

  OpId take_fork(StepId fork, bool is_first) {
    const Step& step = story_.flow.steps[fork];
    work_ += step.arm_count;
    ForkReading reading = read_fork(story_, step, state_, [&](KeyId /*key*/) { return generator_.fraction() < 0.5; });
    // A menu's options have no weights, so they share evenly, and a branch has one open arm at most.
    const Draw draw = resolve_draw(reading.stakes);
    const std::size_t arm = draw.pick(generator_.fraction()).value_or(step.arm_count);
    encounters_.note(reading);
    encounters_.note(step.kind == StepKind::draw ? surprise_in_draw(fork, reading, draw) : std::nullopt);
    if (is_first) {
      tally_.arrive(fork, state_, 1);
      tally_.take(fork, arm, 1);
    }
    return program_.after_fork(fork, arm);
  }

  StoryDetails details() const {
    const Flow& flow = story_.flow;
    StoryDetails details{.exact = false};
    for (StepId step = 0; step < flow.steps.size(); ++step) {
      details.passed.push_back(passed(step));
      if (stopped_ == 0) {
        details.mean_visits.push_back(share(counts_[step].visits));
      }
    }
    for (std::size_t arm = 0; arm < flow.arms.size(); ++arm) {
      details.arms.push_back({passed(program_.arm_op(arm))});
    }
    tally_.report(details.arms);
    for (const auto& [scenes, ops] : routes_) {
      details.routes.push_back({scenes.first, scenes.second, passed(route_of_[ops.front()])});
    }
    return details;
  }

  const Program& program_;
  const Story& story_;
  const std::stop_token& stop_;
  std::map<std::pair<SceneId, SceneId>, std::vector<OpId>> routes_;
  // One for each operation, and then one for each route.
  std::vector<Count> counts_;
  // By operation: its route's count, or 0.
  std::vector<std::size_t> route_of_;
  ArmTally tally_;
  Encounters encounters_;
  Generator generator_{seed};
  State state_;
  std::size_t runs_ = 0;
  std::size_t stopped_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace

StoryOdds simulate(const Program& program, const OddsRequest& request, const std::stop_token& stop) {
  return Simulation(program, stop).run(request);
}

}  // namespace dlg
