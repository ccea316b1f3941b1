#include "core/analysis/large_story.hpp"

#include <algorithm>
#include <cmath>

#include "core/analysis/solver/exact.hpp"
#include "core/machine/routes.hpp"

namespace dlg {
namespace {

constexpr std::array both_extremes{worst_play, best_play};

}  // namespace

LargeStory::LargeStory(const Program& program, const SolverLimits& limits, Budget& budget)
    : program_(program),
      limits_(limits),
      budget_(budget),
      places_(places_of(program)),
      simulation_(program, budget.stop()) {
  for (const Program::SceneOps& scene : program.scenes) {
    endings_.insert(endings_.end(), scene.ending ? 1 : 0, scene.ending.value_or(0));
  }
  simulation_.play_up_to(std::min(first_runs, limits.runs), limits.work / 100);
  sample_ = simulation_.odds();
  budget.attempt(limits.work / 2, [&] { methods_.emplace(program, limits, budget); });
}

// The limits are in thousandths of the work that a stage may take.
Allowance LargeStory::allowance(Method method, std::uint64_t each, std::uint64_t in_all) {
  const std::uint64_t unit = methods_ && limits_.allows(method) ? limits_.work / 1000 : 0;
  return {budget_, each * unit, in_all * unit};
}

std::optional<double> LargeStory::ask(const Question& question, Allowance& allowance) {
  std::optional<double> answer;
  allowance.attempt([&] { answer = methods_->by_diagrams(question); });
  return answer;
}

LargeStory::Places LargeStory::places_for(std::vector<OpId> ops) const {
  std::ranges::transform(ops, ops.begin(), [this](OpId op) { return places_[op]; });
  std::ranges::sort(ops);
  ops.erase(std::unique(ops.begin(), ops.end()), ops.end());
  return ops;
}

std::optional<double> LargeStory::exact(const Places& places) const {
  if (const auto known = chances_.find(places); known != chances_.end()) {
    return known->second;
  }
  return !places.empty() && std::ranges::none_of(places, [this](OpId op) { return is_met_[op]; }) ? std::optional(0.0)
                                                                                                  : std::nullopt;
}

std::vector<LargeStory::Places> LargeStory::unsolved(std::vector<Places> figures) const {
  std::set<Places> seen;
  std::erase_if(figures, [&](const Places& places) { return exact(places) || !seen.insert(places).second; });
  return figures;
}

// The endings come first, since writers care most for them.
std::vector<LargeStory::Places> LargeStory::scene_figures() const {
  std::vector<Places> figures(1);
  for (const OpId ending : endings_) {
    figures.push_back({places_[ending]});
  }
  for (const Program::SceneOps& scene : program_.scenes) {
    figures.push_back({places_[scene.start]});
  }
  return figures;
}

void LargeStory::try_diagrams(const std::vector<Places>& figures, Allowance allowance) {
  for (const Places& places : unsolved(figures)) {
    const std::optional<double> chance = ask({places.empty() ? endings_ : places}, allowance);
    if (chance && !places.empty()) {
      chances_[places] = tidied(*chance);
    } else if (chance) {
      // A halt that is too rare to show in a difference still counts.
      const std::optional<double> halts = is_met_[Program::halt] ? ask({{Program::halt}}, allowance) : 0;
      chances_[places] = std::max(1 - tidied(*chance), halts.value_or(0));
    }
  }
}

void LargeStory::try_sweeps(const std::vector<Places>& figures) {
  Allowance work = allowance(Method::sweep, 600, 600);
  // One sweep serves all that a run passes at most once.
  std::vector<OpId> ops;
  for (const Places& places : unsolved(figures)) {
    if (methods_ && places.size() == 1 && !methods_->can_repeat(places[0])) {
      ops.push_back(places[0]);
    }
  }
  if (!ops.empty()) {
    work.attempt([&] {
      const std::vector<double> chances = methods_->sweep_past(ops);
      for (std::size_t i = 0; i < ops.size(); ++i) {
        chances_[{ops[i]}] = tidied(chances[i]);
      }
    });
  }
  for (const Places& places : unsolved(figures)) {
    work.attempt([&] {
      const double chance = tidied(methods_->sweep_to(places.empty() ? endings_ : places));
      chances_[places] = places.empty() ? 1 - chance : chance;
    });
  }
}

template <typename Job>
void LargeStory::enumerate(std::vector<OpId> ops, std::span<const Play> plays, const Job& job) {
  allowance(Method::enumeration, 1000, 1000).attempt([&] {
    const Program slice = methods_->sliced_for(ops, plays);
    ExactSolver solver(slice, limits_, budget_);
    job(solver);
  });
}

// Where all runs end, a place is certain if none can end without it.
void LargeStory::solve_chances(const std::vector<Places>& figures) {
  const bool was_hard = has_scenes_ && !unsolved(scene_figures()).empty();
  try_diagrams(figures, was_hard ? allowance(Method::diagrams, 5, 150) : allowance(Method::diagrams, 400, 3000));
  if (!was_hard) {
    try_sweeps(figures);
  }
  prove_certain(figures);
}

void LargeStory::sample_in_full() {
  if (std::exchange(has_full_sample_, true)) {
    return;
  }
  simulation_.play_up_to(limits_.runs, 2 * limits_.work);
  sample_ = simulation_.odds();
  surprises_.insert(sample_.surprises.begin(), sample_.surprises.end());
  rule_out_unseen();
}

void LargeStory::take_scenes(const std::vector<SceneOdds>& scenes, Chance never_ends) {
  for (SceneId id = 0; id < scenes.size(); ++id) {
    chances_[{}] = never_ends.value;
    chances_[{places_[program_.scenes[id].start]}] = scenes[id].reached.value;
    if (const std::optional<OpId> ending = program_.scenes[id].ending) {
      chances_[{places_[*ending]}] = scenes[id].ends.value;
      if (scenes[id].extremes) {
        extremes_[*ending] = *scenes[id].extremes;
      }
    }
  }
}

void LargeStory::solve_easy_scenes() { try_diagrams(scene_figures(), allowance(Method::diagrams, 10, 30)); }

std::vector<OpId> LargeStory::finish(const std::vector<Places>& figures) {
  solve_chances(figures);
  const std::vector<Places> left = unsolved(figures);
  std::vector<OpId> ops;
  for (const Places& places : left) {
    std::ranges::copy(places.empty() ? endings_ : places, std::back_inserter(ops));
  }
  if (methods_ && !left.empty() && methods_->swept_states() <= limits_.states) {
    enumerate(ops, {&even_play, 1}, [&](ExactSolver& solver) {
      for (const Places& places : left) {
        chances_[places] = places.empty() ? 1 - solver.chance_of(endings_) : solver.chance_of(places);
      }
    });
  }
  if (unsolved(figures).empty()) {
    return {};
  }
  sample_in_full();
  return ops;
}

void LargeStory::solve_scenes() {
  if (const std::vector<OpId> left = has_scenes_ ? std::vector<OpId>() : finish(scene_figures());
      methods_ && !left.empty()) {
    budget_.attempt(limits_.work / 10, [&] { blamed_ = methods_->variables_behind(left); });
  }
  has_scenes_ = true;
}

std::vector<Chance> LargeStory::chances_of(std::span<const OpId> ops) {
  std::vector<Places> figures(ops.size());
  std::ranges::transform(ops, figures.begin(), [this](OpId op) { return Places{places_[op]}; });
  finish(figures);
  std::vector<Chance> chances(ops.size());
  std::ranges::transform(figures, chances.begin(), [this](const Places& place) {
    return exact(place) ? Chance{*exact(place)} : sample_.details->passed[place[0]];
  });
  return chances;
}

void LargeStory::prune_diagrams() {
  if (methods_ && methods_->has_clock() && !std::exchange(has_pruned_, true)) {
    allowance(Method::diagrams, 500, 500).attempt([&] { methods_->prune_diagrams(); });
  }
}

void LargeStory::solve_extremes() {
  if (std::exchange(has_extremes_, true) || !methods_) {
    return;
  }
  prune_diagrams();
  Allowance work = allowance(Method::diagrams, 1500, 3000);
  std::vector<OpId> left;
  for (const OpId ending : endings_) {
    if (extremes_.contains(ending)) {
      continue;
    }
    const std::optional<double> worst = is_met_[ending] ? ask({{ending}, worst_play}, work) : 0;
    const std::optional<double> best = !worst ? worst : is_met_[ending] ? ask({{ending}, best_play}, work) : 0;
    if (best) {
      extremes_[ending] = {tidied(*worst), tidied(*best)};
    } else {
      left.push_back(ending);
    }
  }
  if (!left.empty()) {
    enumerate(left, both_extremes, [&](ExactSolver& solver) {
      for (const OpId ending : left) {
        extremes_[ending] = solver.extremes_of(ending);
      }
    });
  }
}

void LargeStory::solve_arms(OpId fork, Allowance& allowance) {
  const std::optional<double> arrives = exact({places_[fork]});
  const std::span<const Arm> arms = program_.arms_of(fork);
  ArmShares shares{arrives.value_or(0), std::vector<double>(arms.size()), std::vector<double>(arms.size())};
  for (std::size_t arm = 0; arrives > 0.0 && arm < arms.size(); ++arm) {
    const std::optional<double> passed = methods_->can_repeat(fork) ? std::nullopt : exact({arms[arm].target});
    const std::optional<double> taken =
        passed ? passed : ask(way_taken(fork, arm, arms.size() + 2, even_play), allowance);
    const auto openness = [arm](Steps& steps, NetNode node) { return steps.openness(node, arm); };
    const bool is_asked = taken && arms[arm].condition && program_.ops[fork].kind != Op::Kind::branch;
    const std::optional<double> open = is_asked ? ask({{fork}, even_play, openness}, allowance) : arrives;
    if (!taken || !open) {
      return;
    }
    shares.taken[arm] = *taken;
    shares.open[arm] = *open;
  }
  if (arrives) {
    arms_[fork] = shares.odds(program_.ops[fork].kind, /*is_sampled=*/false);
  }
}

void LargeStory::solve_details() {
  solve_scenes();
  if (std::exchange(has_details_, true)) {
    return;
  }
  std::vector<Places> figures;
  figures.reserve(places_.size() + program_.routes.size());
  for (const OpId place : places_) {
    figures.push_back({place});
  }
  for (const Program::Route& route : program_.routes) {
    figures.push_back(places_for(route.marks));
  }
  solve_chances(figures);
  const bool was_hard = !unsolved(figures).empty();
  Allowance work = was_hard ? allowance(Method::diagrams, 5, 150) : allowance(Method::diagrams, 400, 2000);
  std::vector<OpId> left;
  for (OpId op = 0; op < program_.ops.size(); ++op) {
    if (program_.ops[op].is_fork() && methods_) {
      solve_arms(op, work);
    }
    left.insert(left.end(), program_.ops[op].is_fork() && !arms_.contains(op) ? 1 : 0, op);
  }
  const std::vector<OpId> forks = left;
  for (const Places& places : unsolved(figures)) {
    left.insert(left.end(), places.begin(), places.end());
  }
  bool is_done = left.empty();
  if (!is_done && methods_ && methods_->swept_states() <= limits_.states) {
    enumerate(left, {&even_play, 1}, [&](ExactSolver& solver) {
      for (const Places& places : unsolved(figures)) {
        chances_[places] = solver.chance_of(places);
      }
      for (const OpId fork : forks) {
        arms_[fork] = solver.arms_of(fork);
      }
      is_done = true;
    });
  }
  if (!is_done) {
    sample_in_full();
  }
}

void LargeStory::solve_means() {
  solve_details();
  if (exact({}) != 0.0) {
    return;
  }
  Allowance work =
      unsolved(scene_figures()).empty() ? allowance(Method::diagrams, 400, 2000) : allowance(Method::diagrams, 0, 0);
  std::vector<OpId> left;
  for (OpId op = 0; op < places_.size(); ++op) {
    if (places_[op] != op || means_.contains(op)) {
      continue;
    }
    const bool repeats = is_met_[op] && methods_ && methods_->can_repeat(op);
    if (const std::optional<double> mean = repeats ? ask({.ops = {op}, .goes_on = true}, work) : exact({op})) {
      means_[op] = *mean;
    } else {
      left.push_back(op);
    }
  }
  if (!left.empty() && methods_->swept_states() <= limits_.states) {
    enumerate(left, {&even_play, 1}, [&](ExactSolver& solver) {
      for (; !left.empty(); left.pop_back()) {
        means_[left.back()] = solver.mean_visits(left.back());
      }
    });
  }
  if (!left.empty()) {
    sample_in_full();
  }
}

Odds LargeStory::odds() const {
  Odds odds = sample_;
  const auto sharpen = [this](Chance& chance, const Places& places) {
    const std::optional<double> known = exact(places);
    chance = known ? Chance{*known} : chance;
  };
  odds.is_met = is_met_;
  odds.surprises = {surprises_.begin(), surprises_.end()};
  odds.has_sought_extremes = has_extremes_;
  odds.blamed = blamed_;
  sharpen(odds.never_ends, {});
  for (SceneId id = 0; id < odds.scenes.size(); ++id) {
    SceneOdds& scene = odds.scenes[id];
    sharpen(scene.reached, {places_[program_.scenes[id].start]});
    if (const std::optional<OpId> ending = program_.scenes[id].ending) {
      sharpen(scene.ends, {places_[*ending]});
      scene.extremes = extremes_.contains(*ending) ? std::optional(extremes_.at(*ending)) : std::nullopt;
    }
  }
  Details& details = *odds.details;
  details.is_final = has_details_;
  details.are_means_exact = odds.never_ends.trials == 0;
  details.mean_visits.resize(odds.never_ends.value == 0 ? places_.size() : 0);
  for (OpId op = 0; op < places_.size(); ++op) {
    sharpen(details.passed[op], {places_[op]});
    if (const auto known = arms_.find(op); known != arms_.end()) {
      std::ranges::copy(known->second, details.arms.begin() + program_.ops[op].index);
    }
    if (const auto known = means_.find(places_[op]); !details.mean_visits.empty()) {
      details.mean_visits[op] = known != means_.end() ? known->second : details.mean_visits[op];
      details.are_means_exact = details.are_means_exact && known != means_.end();
    }
  }
  for (std::size_t route = 0; route < details.routes.size(); ++route) {
    sharpen(details.routes[route], places_for(program_.routes[route].marks));
  }
  return odds;
}

}  // namespace dlg
