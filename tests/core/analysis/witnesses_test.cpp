#include "core/analysis/witnesses.hpp"

#include "core/analysis/analysis.hpp"
#include "core/analysis/loosening.hpp"
#include "core/analysis/methods.hpp"
#include "core/analysis/routes/climber.hpp"
#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

// Calls back with each arm's mark in some random stories, and with whether the list of states has it.
void for_each_random_mark(const std::function<void(const Program&, OpId, bool)>& check) {
  for (std::uint32_t seed = 0; seed < test_cases(30); ++seed) {
    Random random(seed);
    const std::string script = random_story(random);
    INFO(script);
    const Program program = story_of(script, random_story_game).onward_program();
    const std::vector<bool> is_met = Analysis(program).with_details().is_met;
    for (const Arm& arm : program.arms) {
      CAPTURE(arm.target);
      check(program, arm.target, is_met[arm.target]);
    }
  }
}

}  // namespace

TEST_CASE("on random stories, a looser story loses no place") {
  std::size_t loosened = 0;
  for_each_random_mark([&](const Program& program, OpId mark, bool is_met) {
    Loosening loosening(program, mark);
    for (bool is_new = is_met; is_new; is_new = loosening.tighten()) {
      const Program looser = loosening.loosened();
      const SolverLimits limits;
      Budget budget({});
      budget.attempt(looser == program ? 0 : 20'000'000, [&] {
        CHECK_GT(Methods(looser, limits, budget).by_diagrams({{mark}, any_play}), 0);
        ++loosened;
      });
    }
  });
  CHECK_GT(loosened, 0);
}

TEST_CASE("on random stories, a climb comes to just the places that the list of states has") {
  for_each_random_mark([](const Program& program, OpId mark, bool is_met) {
    Budget budget({});
    std::optional<Walker> found;
    budget.attempt(is_met ? 300'000'000 : 300'000, [&] { climb_to(program, {mark}, Climb::any_run, budget, found); });
    CHECK_EQ(found.has_value(), is_met);
  });
}
