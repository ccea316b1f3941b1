#include "core/analysis/analysis.hpp"

#include <algorithm>

#include "core/analysis/large_story.hpp"
#include "core/analysis/solver/exact.hpp"

namespace dlg {
namespace {

// A run asks a branch's condition only on its way to that arm, and a weight only of an option that is open.
std::vector<KeyId> assumed_keys(const Program& program, const std::vector<bool>& is_met) {
  std::set<KeyId> keys;
  for (OpId id = 0; id < program.ops.size(); ++id) {
    const Op& op = program.ops[id];
    for (const Arm& arm : op.is_fork() && is_met[id] ? program.arms_of(id) : std::span<const Arm>()) {
      if (arm.condition && !program.keys[*arm.condition].test && (op.kind != Op::Kind::branch || is_met[arm.target])) {
        keys.insert(*arm.condition);
      }
      if (arm.weight_key && !program.weight(*arm.weight_key, program.start.state) && is_met[arm.target]) {
        keys.insert(*arm.weight_key);
      }
    }
  }
  return {keys.begin(), keys.end()};
}

}  // namespace

Analysis::Analysis(const Program& program, const SolverLimits& limits, std::stop_token stop)
    : program_(program),
      limits_(limits),
      few_states_(limits.only ? limits : for_few_states(limits, program)),
      budget_(std::move(stop)) {}

Analysis::~Analysis() = default;

template <typename Whole, typename Large>
const Odds& Analysis::answer(const Whole& whole, const Large& large) {
  const auto list_states = [&] {
    if (!whole_) {
      whole_ = std::make_unique<ExactSolver>(program_, few_states_, budget_);
      odds_ = whole_->scenes_and_endings();
    }
    whole();
  };
  if (!large_ && (!limits_.allows(Method::whole) || !budget_.attempt(limits_.work, list_states))) {
    // What the list gave before its work ran out is kept.
    const Odds listed = std::move(odds_);
    whole_.reset();
    large_ = std::make_unique<LargeStory>(program_, limits_, budget_);
    large_->find_what_is_met();
    large_->take_scenes(listed.scenes, listed.never_ends);
    large_->solve_easy_scenes();
  }
  if (large_) {
    large();
    odds_ = large_->odds();
  }
  odds_.assumed = assumed_keys(program_, odds_.is_met);
  for (SceneOdds& scene : odds_.scenes) {
    // Rounding must not put the even player outside the two.
    if (scene.extremes && scene.ends.trials == 0) {
      scene.extremes = {std::min(scene.extremes->least, scene.ends.value),
                        std::max(scene.extremes->most, scene.ends.value)};
    }
  }
  return odds_;
}

const Odds& Analysis::first_look() {
  return answer([] {}, [] {});
}

const Odds& Analysis::scenes_and_endings() {
  return answer([] {}, [this] { large_->solve_scenes(); });
}

const Odds& Analysis::with_extremes() {
  const auto whole = [this] {
    for (SceneId id = 0; id < odds_.scenes.size() && !odds_.has_sought_extremes; ++id) {
      if (const std::optional<OpId> ending = program_.scenes[id].ending) {
        odds_.scenes[id].extremes = whole_->extremes_of(*ending);
      }
    }
    odds_.has_sought_extremes = true;
  };
  return answer(whole, [this] {
    large_->solve_scenes();
    large_->solve_extremes();
  });
}

const Odds& Analysis::with_details() {
  return answer([this] { odds_.details = odds_.details ? odds_.details : whole_->details(); },
                [this] { large_->solve_details(); });
}

const Odds& Analysis::with_means() {
  with_details();
  return answer([] {}, [this] { large_->solve_means(); });
}

std::vector<Chance> Analysis::chances_of(std::span<const OpId> marks) {
  std::vector<Chance> chances(marks.size());
  answer(
      [&] {
        std::ranges::transform(marks, chances.begin(), [this](OpId mark) { return Chance{whole_->chance_of({mark})}; });
      },
      [&] { chances = large_->chances_of(marks); });
  return chances;
}

SolverLimits for_few_states(SolverLimits limits, const Program& program) {
  limits.states = std::min(limits.states, 10'000 + 5 * program.ops.size());
  limits.transitions = std::min(limits.transitions, 8 * limits.states);
  return limits;
}

}  // namespace dlg
