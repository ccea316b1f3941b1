#include "core/analysis/solver/simulation.hpp"

#include "core/analysis/solver/arm_tally.hpp"
#include "core/analysis/solver/budget.hpp"
#include "core/analysis/solver/encounters.hpp"
#include "core/odds/generator.hpp"

namespace dlg {
namespace {

constexpr std::uint64_t seed = 1;
// Steps, with each arm of a fork counted as one. They are a few seconds' worth.
constexpr std::uint64_t most_work = 100'000'000;
constexpr std::uint64_t most_work_in_run = 1'000'000;
constexpr std::size_t fewest_runs = 30;

class Simulation {
 public:
  Simulation(const Program& program, const std::stop_token& stop)
      : program_(program),
        stop_(stop),
        counts_(program.ops.size() + program.routes.size()),
        route_of_(program.ops.size()),
        tally_(program) {
    for (std::size_t route = 0; route < program.routes.size(); ++route) {
      for (const OpId mark : program.routes[route].marks) {
        route_of_[mark] = program.ops.size() + route;
      }
    }
  }

  Odds run(std::uint32_t most_runs) {
    while (runs_ < most_runs && (runs_ < fewest_runs || work_ < most_work)) {
      ++runs_;
      stopped_ += play() ? 0 : 1;
    }
    Odds odds{.runs = runs_,
              .stopped_runs = stopped_,
              .never_ends = {share(stopped_ + counts_[Program::halt].runs), runs_},
              .details = details()};
    for (OpId op = 0; op < program_.ops.size(); ++op) {
      odds.is_met.push_back(counts_[op].runs > 0);
    }
    for (const auto& [start, ending] : program_.scenes) {
      odds.scenes.push_back({{passed(start), runs_}, {ending ? passed(*ending) : 0, runs_}});
    }
    encounters_.report(odds);
    return odds;
  }

 private:
  struct Count {
    std::uint32_t last_run = 0;
    std::uint32_t runs = 0;
    std::uint64_t visits = 0;
  };

  double share(std::uint64_t count) const { return static_cast<double>(count) / runs_; }
  double passed(std::size_t counter) const { return share(counts_[counter].runs); }

  // Whether it is the run's first visit.
  bool count(std::size_t counter) {
    Count& tally = counts_[counter];
    const bool is_first = tally.last_run != runs_;
    tally = {runs_, tally.runs + (is_first ? 1 : 0), tally.visits + 1};
    return is_first;
  }

  // False if the run had to be stopped.
  bool play() {
    now_ = program_.start;
    work_ += now_.state.size() / 16;
    for (const std::uint64_t limit = work_ + most_work_in_run + 10 * program_.ops.size(); ++work_ < limit;) {
      if (stop_.stop_requested()) {
        throw Stopped();
      }
      const Op& op = program_.ops[now_.op];
      const bool is_first = count(now_.op);
      if (route_of_[now_.op] != 0) {
        count(route_of_[now_.op]);
      }
      if (op.kind == Op::Kind::ending || op.kind == Op::Kind::halt) {
        return true;
      }
      Value decision = 0;
      if (op.is_fork()) {
        decision = take_fork(is_first);
      } else if (op.kind == Op::Kind::change) {
        const VariableChange& roll = program_.change_of(now_.op);
        decision = outcome(roll, now_.state, drawn_outcome(roll, now_.state, generator_.fraction())).value;
      }
      advance(program_, now_, decision);
    }
    return false;
  }

  Value take_fork(bool is_first) {
    const ForkReading reading = read_fork(program_, now_, [&](KeyId /*key*/) { return generator_.fraction() < 0.5; });
    work_ += reading.stakes.size();
    // A menu's options have no weights, so they share evenly, and a branch has one open arm at most.
    const Draw draw = resolve_draw(reading.stakes);
    const std::optional<std::size_t> won = draw.pick(generator_.fraction());
    const Value decision = won ? static_cast<Value>(*won) : without_winner(draw);
    encounters_.note(reading);
    if (program_.ops[now_.op].kind == Op::Kind::draw) {
      encounters_.note(surprise_in(now_.op, reading, draw));
    }
    if (is_first) {
      tally_.arrive(now_, 1);
      tally_.take(now_.op, decision, 1);
    }
    return decision;
  }

  Details details() const {
    Details details{.runs = runs_, .arms = tally_.report(/*is_sampled=*/true)};
    for (OpId op = 0; op < program_.ops.size(); ++op) {
      details.passed.push_back(passed(op));
      if (stopped_ == 0 && counts_[Program::halt].runs == 0) {
        details.mean_visits.push_back(share(counts_[op].visits));
      }
    }
    for (std::size_t counter = program_.ops.size(); counter < counts_.size(); ++counter) {
      details.routes.push_back(passed(counter));
    }
    return details;
  }

  const Program& program_;
  const std::stop_token& stop_;
  // One for each operation, and then one for each route.
  std::vector<Count> counts_;
  // By operation: its route's count, or 0.
  std::vector<std::size_t> route_of_;
  ArmTally tally_;
  Encounters encounters_;
  Generator generator_{seed};
  Situation now_;
  std::uint32_t runs_ = 0;
  std::uint32_t stopped_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace

Odds simulate(const Program& program, std::uint32_t most_runs, const std::stop_token& stop) {
  return Simulation(program, stop).run(most_runs);
}

}  // namespace dlg
