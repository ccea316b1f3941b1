#include "core/analysis/solver/simulation.hpp"

#include <algorithm>

#include "core/analysis/net/slice.hpp"
#include "core/machine/routes.hpp"

namespace dlg {
namespace {

// Steps, with each arm of a fork counted as one.
constexpr std::uint64_t most_steps_in_run = 1'000'000;
constexpr std::uint64_t work_of_step = 8;
constexpr std::uint32_t fewest_runs = 30;

}  // namespace

Simulation::Simulation(const Program& program, std::stop_token stop)
    : program_(program),
      stop_(std::move(stop)),
      places_(places_of(program)),
      shortcuts_(program.ops.size()),
      counts_(program.ops.size() + program.routes.size()),
      arms_(program.ops.size()) {
  for (std::size_t route = 0; route < program.routes.size(); ++route) {
    for (const OpId mark : program.routes[route].marks) {
      shortcuts_[mark].route = program.ops.size() + route;
    }
  }
  for (OpId id = program.ops.size(); id-- > 0;) {
    const Op& op = program.ops[id];
    Shortcut& shortcut = shortcuts_[id];
    const bool is_passed_over = op.next > id && op.next < program.ops.size() &&
                                program.ops[op.next].kind == Op::Kind::mark && places_[op.next] != op.next &&
                                shortcuts_[op.next].route == 0;
    shortcut.onward = is_passed_over ? shortcuts_[op.next].onward : op.next;
    if (op.kind == Op::Kind::draw) {
      std::vector<Stake> stakes;
      std::ranges::transform(program.arms_of(id), std::back_inserter(stakes),
                             [](const Arm& arm) { return Stake{arm.weight}; });
      shortcut.draw = resolve_draw(stakes);
      shortcut.is_plain = shortcut.draw.can_draw() && std::ranges::none_of(program.arms_of(id), [](const Arm& arm) {
                            return arm.condition || arm.weight_key;
                          });
    } else if (op.is_fork()) {
      shortcut.is_plain = !has_guess(program, id) && is_even(program.arms_of(id));
      open_arms_.resize(std::max<std::size_t>(open_arms_.size(), op.part));
    }
  }
  find_quick_tests();
}

void Simulation::find_quick_tests() {
  const Game& game = *program_.game;
  std::vector<Interval> widest(game.variables.size());
  std::ranges::transform(game.variables, widest.begin(),
                         [](const Variable& each) { return Interval{each.least, each.most}; });
  for (const Arm& arm : program_.arms) {
    const Expression test =
        arm.condition ? program_.keys[*arm.condition].test.value_or(Expression{}) : Expression{.value = 1};
    Box box(widest);
    std::optional<QuickTest>& quick = quick_tests_.emplace_back();
    if (!widest.empty() && box.narrow(game, test, true) && box.known().size() <= 2 &&
        bounds_of(game, test, std::cref(box)).least == 1) {
      quick = {.ranges = {widest[0], widest[0]}};
      for (std::size_t i = 0; i < box.known().size(); ++i) {
        std::tie(quick->slots.at(i), quick->ranges.at(i)) = box.known()[i];
      }
    }
  }
}

void Simulation::play_up_to(std::uint32_t runs, std::uint64_t work) {
  while (runs_ < runs && (runs_ < fewest_runs || work_ * work_of_step < work)) {
    if (stop_.stop_requested()) {
      throw Stopped();
    }
    ++runs_;
    if (!play()) {
      ++stopped_;
      // More of such runs would teach little.
      work_ += 10 * most_steps_in_run;
    }
  }
}

// Whether it is the run's first visit.
bool Simulation::count(std::size_t counter) {
  Count& tally = counts_[counter];
  const bool is_first = tally.last_run != runs_;
  tally = {runs_, tally.runs + (is_first ? 1 : 0), tally.visits + 1};
  return is_first;
}

// False if the run had to be stopped.
bool Simulation::play() {
  const Game& game = *program_.game;
  now_ = program_.start;
  work_ += now_.state.size() / 16;
  for (const std::uint64_t limit = work_ + most_steps_in_run + 10 * program_.ops.size(); ++work_ < limit;) {
    const OpId id = now_.op;
    const Op& op = program_.ops[id];
    if (op.kind == Op::Kind::change) {
      const VariableChange& change = program_.change_of(id);
      const std::uint64_t index =
          change.source == Source::fixed ? 0 : drawn_outcome(game, change, now_.state, generator_.fraction());
      advance(program_, now_, outcome(game, change, now_.state, index).value);
      continue;
    }
    const bool is_first = op.kind != Op::Kind::gate && count(id);
    if (op.kind == Op::Kind::ending || op.kind == Op::Kind::halt) {
      return true;
    }
    if (op.kind == Op::Kind::mark) {
      if (shortcuts_[id].route != 0) {
        count(shortcuts_[id].route);
      }
      now_.op = shortcuts_[id].onward;
      continue;
    }
    const Value decision = !op.is_fork() ? 0 : shortcuts_[id].is_plain ? plain_decision() : any_decision();
    if (is_first) {
      arms_[id].arrive(program_, now_, 1);
      arms_[id].take(decision, 1);
    }
    advance(program_, now_, decision);
  }
  return false;
}

Value Simulation::plain_decision() {
  const Op& op = program_.ops[now_.op];
  if (op.kind == Op::Kind::draw) {
    return static_cast<Value>(*shortcuts_[now_.op].draw.pick(generator_.fraction()));
  }
  work_ += op.part;
  std::size_t open = 0;
  for (std::uint32_t arm = 0; arm < op.part && (open == 0 || op.kind == Op::Kind::menu); ++arm) {
    const std::optional<QuickTest>& quick = quick_tests_[op.index + arm];
    const std::optional<KeyId>& key = program_.arms[op.index + arm].condition;
    open_arms_[open] = arm;
    open += (quick ? quick->holds_in(now_.state) : !key || *program_.truth(*key, now_.state)) ? 1 : 0;
  }
  return open == 0
             ? no_arm
             : open_arms_[open == 1 ? 0 : static_cast<std::size_t>(generator_.fraction() * static_cast<double>(open))];
}

Value Simulation::any_decision() {
  const ForkReading reading = read_fork(program_, now_, [&](KeyId /*key*/) { return generator_.fraction() < 0.5; });
  work_ += 12 + 3 * reading.stakes.size() + 6 * reading.guessed.size();
  // A branch has one open arm at most.
  const Draw draw = program_.ops[now_.op].kind == Op::Kind::menu
                        ? pick_in_menu(program_.arms_of(now_.op), reading.stakes)
                        : resolve_draw(reading.stakes);
  if (const auto surprise =
          program_.ops[now_.op].kind == Op::Kind::draw ? surprise_in(now_.op, reading, draw) : std::nullopt) {
    surprises_.insert(*surprise);
  }
  const std::optional<std::size_t> won = draw.pick(generator_.fraction());
  return won ? static_cast<Value>(*won) : without_winner(draw);
}

Odds Simulation::odds() const {
  Odds odds{.runs = runs_,
            .stopped_runs = stopped_,
            .surprises = {surprises_.begin(), surprises_.end()},
            .never_ends = {static_cast<double>(stopped_ + counts_[Program::halt].runs) / runs_, runs_},
            .details = Details{.arms = std::vector<ArmOdds>(program_.arms.size()), .are_means_exact = false}};
  for (OpId op = 0; op < places_.size(); ++op) {
    const OpId place = places_[op];
    if (program_.ops[op].is_fork()) {
      std::ranges::copy(arms_[op].odds(program_.ops[op].kind, /*is_sampled=*/true),
                        odds.details->arms.begin() + program_.ops[op].index);
    }
    odds.is_met.push_back(counts_[place].runs > 0);
    odds.details->passed.push_back(share(place));
    if (odds.never_ends.value == 0) {
      odds.details->mean_visits.push_back(static_cast<double>(counts_[place].visits) / runs_);
    }
  }
  for (std::size_t counter = program_.ops.size(); counter < counts_.size(); ++counter) {
    odds.details->routes.push_back(share(counter));
  }
  for (const auto& [start, ending] : program_.scenes) {
    odds.scenes.push_back({share(places_[start]), ending ? share(places_[*ending]) : Chance{}});
  }
  return odds;
}

}  // namespace dlg
