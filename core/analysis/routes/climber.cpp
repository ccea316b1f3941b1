#include "core/analysis/routes/climber.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/analysis/net/net.hpp"
#include "core/machine/routes.hpp"

namespace dlg {
namespace {

// How many changes in a row may gain nothing.
constexpr std::size_t patience_to_arrive = 1500;
constexpr std::size_t patience_to_shorten = 500;
// A run is given up after so many that bring it nowhere new, and no nearer.
constexpr std::size_t most_idle_decisions = 300;

// 0 if the test gives what is wanted. Each comparison that is in the way adds under 1, and less as its sides draw near.
double gap_in(const Game& game, const Expression& test, bool wanted, const State& state) {
  if (holds(game, test, state) == wanted) {
    return 0;
  }
  if (test.op == Operation::key) {
    return gap_in(game, game.keys[test.value].expression, wanted, state);
  }
  if (test.op == Operation::negation) {
    return gap_in(game, test.parts[0], !wanted, state);
  }
  if (test.op == Operation::available && wanted && state[game.commands[test.value].spent] == 0) {
    return gap_in(game, *game.commands[test.value].condition, true, state);
  }
  if (test.op == Operation::all || test.op == Operation::any) {
    double gap = gap_in(game, test.parts[0], wanted, state);
    for (const Expression& part : std::span(test.parts).subspan(1)) {
      const double own = gap_in(game, part, wanted, state);
      gap = (test.op == Operation::all) == wanted ? gap + own : std::min(gap, own);
    }
    return gap;
  }
  const auto side = [&](std::size_t i) { return static_cast<double>(evaluate(game, test.parts[i], state)); };
  const double apart = is_comparison(test.op) ? std::abs(side(0) - side(1)) + 1 : 1;
  return apart / (apart + 4);
}

class Climber {
 public:
  Climber(const Program& program, const Goal& goal, Budget& budget)
      : program_(program), goal_(goal), budget_(budget), sources_(reversed(route_graph(program))) {}

  void climb(std::size_t patience_once_there, std::optional<Walker>& found) {
    std::vector<OpId> shunned;
    while (!found) {
      distances_ = distances_to(sources_, {goal_.op}, shunned);
      if (distances_[program_.start.op] == nowhere) {
        if (std::exchange(shunned, {}).empty()) {
          return;
        }
        continue;
      }
      // Doing more things opens what no gap shows, but may also use up the story's time.
      likes_variety_ = !likes_variety_;
      Attempt best = vary({Walker(program_)});
      for (std::size_t idle = 0; idle < (found ? patience_once_there : patience_to_arrive); ++idle) {
        found = best.cost.gap == 0 && best.cost.distance == 0 ? std::optional(best.walker) : std::nullopt;
        if (Attempt next = vary(best); next.cost <= best.cost) {
          idle = next.cost < best.cost ? 0 : idle;
          best = std::move(next);
        }
      }
      // The shortest way may be one that never opens.
      shunned.push_back(best.closed_way);
    }
  }

 private:
  struct Cost {
    // Of the nearest place that the run came to, and of what stopped it there.
    std::uint32_t distance = nowhere;
    double gap = 0;
    // Its length once it arrives. Until then it is lower for a run that did more, or came nearer to opening branches.
    double rest = 0;

    auto operator<=>(const Cost&) const = default;
  };

  struct Closure {
    double gap = std::numeric_limits<double>::max();
    OpId way = Program::halt;

    auto operator<=>(const Closure&) const = default;
  };

  struct Attempt {
    Walker walker;
    // Each fork or roll that had several ways, with the one taken.
    std::vector<std::pair<OpId, Value>> decisions;
    Cost cost;
    OpId closed_way = Program::halt;
  };

  // The decisions of a run to be followed, by operation, so that a change in one scene leaves the others as they were.
  using Plan = std::map<OpId, std::vector<Value>>;

  std::size_t any_below(std::size_t count) { return generator_.next() % count; }

  // Leaves out one decision, or all of a round from there to the same fork.
  void cut(std::vector<std::pair<OpId, Value>>& decisions, std::size_t at) {
    const auto first = decisions.begin() + static_cast<std::ptrdiff_t>(at);
    const auto again =
        std::find_if(first + 1, decisions.end(), [&](auto later) { return later.first == first->first; });
    decisions.erase(first, again != decisions.end() && any_below(4) != 0 ? again : first + 1);
  }

  Attempt vary(const Attempt& before) {
    auto kept = before.decisions;
    std::size_t detour = any_below(kept.size() + 1);
    for (std::size_t cuts = any_below(4); cuts > 0 && !kept.empty(); --cuts) {
      const std::size_t at = any_below(kept.size());
      cut(kept, at);
      detour = any_below(2) == 0 ? at : detour;
    }
    Plan plan;
    for (auto decision = kept.rbegin(); decision != kept.rend(); ++decision) {
      plan[decision->first].push_back(decision->second);
    }
    return follow(plan, any_below(4) == 0 ? npos : detour);
  }

  // From the decision numbered `detour` it goes at random, for a few steps or until it is back there.
  Attempt follow(Plan& plan, std::size_t detour) {
    Attempt run{Walker(program_)};
    std::vector<bool> is_passed(program_.ops.size());
    budget_.spend(2000 + program_.ops.size() / 8);
    const bool hurries = any_below(8) == 0;
    double promise = 0;
    std::size_t fresh_at = 0;
    std::size_t nearest_at = 0;
    std::size_t free_steps = 0;
    OpId way_back = Program::halt;
    while (!goal_.is_met(program_, run.walker.now())) {
      const OpId op = run.walker.now().op;
      const std::vector<Turn> turns = run.walker.turns();
      budget_.spend(100 + 60 * turns.size());
      if (!is_passed[op]) {
        is_passed[op] = true;
        promise += (likes_variety_ ? 0.01 : 0) + openness_at(run.walker.now());
        fresh_at = run.decisions.size();
      }
      if (const auto [gap, way] = distances_[op] <= run.cost.distance ? obstacle_at(run.walker.now()) : Closure{};
          Cost{distances_[op], gap, -promise} < run.cost) {
        run.cost = {distances_[op], gap, -promise};
        run.closed_way = way;
        nearest_at = fresh_at = run.decisions.size();
      }
      if (turns.empty() || run.decisions.size() > fresh_at + most_idle_decisions ||
          run.walker.passed().size() > most_random_steps(program_)) {
        // A change after that could not have helped.
        run.decisions.resize(nearest_at);
        return run;
      }
      auto turn = turns.begin();
      if (turns.size() > 1) {
        free_steps = free_steps > 0 && op != way_back ? free_steps - 1 : 0;
        if (run.decisions.size() == detour) {
          free_steps = 1 + any_below(6);
          way_back = op;
        }
        turn = turns.end();
        if (std::vector<Value>& planned = plan[op]; free_steps == 0 && !planned.empty()) {
          turn = std::ranges::find(turns, planned.back(), &Turn::decision);
          planned.pop_back();
        }
        turn = turn != turns.end() ? turn : any_of(turns, op, hurries && free_steps == 0);
        run.decisions.emplace_back(op, turn->decision);
      }
      run.walker.take(*turn, false);
    }
    const Trace& trace = run.walker.trace();
    const std::size_t length = run.walker.passed().size() + 20 * trace.choices.size() + 5 * trace.luck.size();
    run.cost = {0, 0, static_cast<double>(length)};
    return run;
  }

  std::vector<Turn>::const_iterator any_of(const std::vector<Turn>& turns, OpId op, bool hurries) {
    const auto natural = std::ranges::find(turns, true, &Turn::is_natural);
    const std::size_t way = any_below(4);
    if (hurries && way != 0 && program_.ops[op].is_fork()) {
      return std::ranges::min_element(turns, {},
                                      [&](const Turn& turn) { return distances_[turn.way_from(program_, op)]; });
    }
    if (way == 1 && natural != turns.end()) {
      return natural;
    }
    // Most tests of a roll ask for a high one or a low one.
    const bool takes_end = way >= 2 && program_.is_roll(op);
    return turns.begin() +
           static_cast<std::ptrdiff_t>(takes_end ? (way - 2) * (turns.size() - 1) : any_below(turns.size()));
  }

  double gap_of(const Arm& arm, bool wanted, const State& state) const {
    const KeyMeaning* key = arm.condition ? &program_.keys[*arm.condition] : nullptr;
    return key != nullptr && key->test ? gap_in(*program_.game, *key->test, wanted, state) : 0;
  }

  // A count that the goal needs is often made by branches before it.
  double openness_at(const Situation& now) const {
    double openness = 0;
    for (const Arm& arm :
         program_.ops[now.op].kind == Op::Kind::branch ? program_.arms_of(now.op) : std::span<const Arm>()) {
      openness += 1 - gap_of(arm, true, now.state);
    }
    return openness;
  }

  // Of the ways that lead nearer, the one that is closest to opening.
  Closure obstacle_at(const Situation& now) const {
    const Op& here = program_.ops[now.op];
    if (now.op == goal_.op) {
      return {gap_in(*program_.game, *goal_.failing, false, now.state)};
    }
    Closure least;
    double to_close = 0;
    for (const Arm& arm : here.is_fork() ? program_.arms_of(now.op) : std::span<const Arm>()) {
      if (distances_[arm.target] < distances_[now.op]) {
        least = std::min(least,
                         {gap_of(arm, true, now.state) + (here.kind == Op::Kind::branch ? to_close : 0), arm.target});
      }
      to_close += gap_of(arm, false, now.state);
    }
    return distances_[here.next] < distances_[now.op] ? std::min(least, {to_close}) : least;
  }

  const Program& program_;
  const Goal& goal_;
  Budget& budget_;
  Graph sources_;
  std::vector<std::uint32_t> distances_;
  bool likes_variety_ = false;
  Generator generator_{Trace::seed};
};

}  // namespace

void climb_to(const Program& program, const Goal& goal, Climb kind, Budget& budget, std::optional<Walker>& found) {
  Climber(program, goal, budget).climb(kind == Climb::short_run ? patience_to_shorten : 0, found);
}

}  // namespace dlg
