#include "core/analysis/routes/route_finder.hpp"

#include <algorithm>
#include <tuple>

#include "core/machine/routes.hpp"

namespace dlg {
namespace {

// The player stops a run that goes on for much longer without asking.
constexpr std::size_t most_turns = 40'000;
constexpr std::uint64_t work_of_tries = 300'000'000;
constexpr std::size_t most_tries = 400;
constexpr double liking = 30;

}  // namespace

RouteFinder::RouteFinder(const Program& program, LargeStory& story, Budget& budget)
    : program_(program), story_(story), budget_(budget), sources_(reversed(route_graph(program))) {}

// Always to a state from which the way is shortest. Among equals it leaves a draw to the seed, and else tries each in
// turn, since a loop that the question does not depend on may need a few rounds.
std::optional<Walker> RouteFinder::follow_diagrams(const Goal& goal) {
  const std::vector<std::uint32_t> distances = distances_to(sources_, {goal.op});
  Walker run(program_);
  std::map<std::pair<OpId, Value>, std::uint32_t> taken;
  // Of two dice, the first may never decide alone, and yet they need luck.
  const auto worth_of_faces = [&](bool are_last) {
    Situation now = run.now();
    while (program_.is_roll(now.op)) {
      const VariableChange& roll = program_.change_of(now.op);
      advance(program_, now, outcome(*program_.game, roll, now.state, are_last ? outcome_count(roll) - 1 : 0).value);
    }
    return story_.methods().kept_worth(now);
  };
  double nearest = 0;
  while (!goal.is_met(program_, run.now())) {
    const OpId op = run.now().op;
    const std::vector<Turn> turns = run.turns();
    if (turns.empty() || run.passed().size() > most_turns + 2 * program_.ops.size()) {
      return std::nullopt;
    }
    budget_.spend(turns.size() * (300 + program_.start.state.size()));
    std::vector<std::tuple<double, std::uint32_t, bool, std::uint32_t>> ranks;
    for (const Turn& turn : turns) {
      Situation next = run.now();
      advance(program_, next, turn.decision);
      const auto before = taken.find({op, turn.decision});
      const bool is_drawn = program_.ops[op].kind == Op::Kind::draw || program_.ops[op].kind == Op::Kind::change;
      ranks.emplace_back(-story_.methods().kept_worth(next),
                         before != taken.end() ? before->second / (is_drawn ? 8 : 3) : 0, !turn.is_natural,
                         distances[next.op]);
    }
    const auto [best, worst] = std::ranges::minmax_element(ranks);
    const Turn& turn = turns[best - ranks.begin()];
    if (std::get<0>(*best) < nearest) {
      nearest = std::get<0>(*best);
      taken.clear();
    }
    ++taken[{op, turn.decision}];
    run.take(turn, std::get<0>(*best) != std::get<0>(*worst) || worth_of_faces(false) != worth_of_faces(true));
  }
  return run;
}

std::set<OpId> RouteFinder::wander(Walker& run, const std::vector<std::uint32_t>* distances, std::vector<bool> is_new) {
  std::set<OpId> news;
  const auto pass = [&](OpId op) {
    if (is_new[op]) {
      news.insert(op);
      is_new[op] = false;
    }
  };
  std::ranges::for_each(run.passed(), pass);
  std::vector<double> weights;
  for (std::size_t steps = 0; steps < most_random_steps(program_); ++steps) {
    const OpId op = run.now().op;
    const std::vector<Turn> turns = run.turns();
    budget_.spend(100 + 60 * turns.size());
    pass(op);
    if (turns.empty()) {
      break;
    }
    weights.clear();
    double total = 0;
    for (const Turn& turn : turns) {
      const OpId next = turn.way_from(program_, op);
      total +=
          (is_new[next] ? liking : 1) * (distances != nullptr && (*distances)[next] < (*distances)[op] ? liking : 1);
      weights.push_back(total);
    }
    const auto chosen = std::ranges::upper_bound(weights, generator_.fraction() * total) - weights.begin();
    run.take(turns[std::min<std::size_t>(chosen, turns.size() - 1)], false);
  }
  return news;
}

Verdict RouteFinder::search(const Goal& goal, std::optional<Walker>& found) {
  Question question{{goal.op}, any_play};
  if (goal.failing) {
    question.goes_on = true;
    question.gain = [&](Steps& steps, NetNode node) {
      return steps.diagrams.choose(steps.truth_of(*goal.failing, node), Diagrams::zero, Diagrams::one);
    };
  }
  Question with_routes = question;
  with_routes.keeps_routes = true;
  // A diagram gives the shortest run, but a climb is often over long before a large one is.
  for (const Effort effort : {Effort::quick, Effort::full}) {
    const std::optional<double> is_possible = story_.prove(question, effort);
    if (is_possible == 0.0) {
      return Verdict::impossible;
    }
    if (is_possible && story_.prove(with_routes, effort)) {
      budget_.attempt(work_of_tries, [&] { found = follow_diagrams(goal); });
    }
    const std::uint64_t work = effort == Effort::quick ? std::min(work_of_tries, work_of_climb_) : work_of_climb_;
    if (!found) {
      budget_.attempt(work, [&] { climb_to(program_, goal, Climb::short_run, budget_, found); });
    }
    if (found) {
      return Verdict::possible;
    }
  }
  work_of_climb_ = std::max(work_of_tries / 2, work_of_climb_ / 2);
  return Verdict::unknown;
}

Route RouteFinder::route_to(OpId op, const std::optional<Expression>& failing) {
  std::optional<Walker> found;
  const Verdict verdict = search({op, failing}, found);
  return {verdict, found ? found->trace() : Trace{}};
}

// Each run is the best of some random ones. Where those find nothing new, one is led to a mark that is left.
std::vector<Trace> RouteFinder::cover(std::vector<OpId>& marks) {
  std::vector<bool> is_new(program_.ops.size());
  std::ranges::for_each(marks, [&](OpId mark) { is_new[mark] = true; });
  const auto best_from = [&](const Walker& start) {
    const std::vector<std::uint32_t> distances = distances_to(sources_, marks);
    std::pair best{start, std::set<OpId>()};
    budget_.attempt(work_of_tries, [&] {
      for (std::size_t tries = 0;
           tries <
           std::clamp<std::size_t>(2'000'000 / program_.ops.size() / (1 + program_.ops.size() / 2000), 2, most_tries);
           ++tries) {
        Walker run = start;
        if (std::set<OpId> news = wander(run, tries % 4 == 0 ? &distances : nullptr, is_new);
            news.size() > best.second.size()) {
          best = {std::move(run), std::move(news)};
        }
      }
    });
    return best;
  };
  std::vector<Trace> traces;
  std::vector<OpId> missed;
  while (!marks.empty()) {
    auto [run, news] = best_from(Walker(program_));
    // The last marks lie deepest, and a run to one passes much else that is rare.
    if (std::optional<Walker> led; news.size() < 2 && search({marks.back()}, led) == Verdict::possible) {
      std::tie(run, news) = best_from(*led);
    }
    if (news.empty()) {
      missed.push_back(marks.back());
      news.insert(marks.back());
    } else {
      traces.push_back(run.trace());
    }
    std::ranges::for_each(news, [&](OpId mark) { is_new[mark] = false; });
    std::erase_if(marks, [&](OpId mark) { return !is_new[mark]; });
  }
  marks = std::move(missed);
  return traces;
}

}  // namespace dlg
