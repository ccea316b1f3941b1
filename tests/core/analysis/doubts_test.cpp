#include <cmath>

#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

const std::string dice =
    "[variables]\nn = { type = 'number' }\n[keys]\nHigh = 'n > 3'\n[commands]\nRoll = 'set n = D6'\n'Add(x)' = 'set n "
    "+= x'\n";
const std::string fork_and_endings = "\n\n`High?` => [a](#yes)\n\n# No\n\n=> [End](#END)\n\n# Yes\n";

Figures figures_for(const std::string& script, const std::string& game = dice, const WhatIf& what_if = {}) {
  return figures_of(story_of(script, game, what_if));
}

std::string scenes_of(const Figures& figures) {
  std::string chances;
  for (SceneId scene = 1; scene < figures.story().program.scenes.size(); ++scene) {
    chances += figures.scene(scene).text() + " ";
  }
  return chances;
}

// Asserts that each step that is not marked as assumed has the same chance in the other version of the script.
void check_unmarked_hold(const Figures& figures, const Figures& other) {
  const std::vector<OpId>& ops = figures.story().places.scripts[0].ops;
  for (StepId step = 0; step < ops.size(); ++step) {
    if (const Figure figure = figures.passed(ops[step]); !figure.is_assumed) {
      CHECK_LT(std::abs(figure.value - other.odds().details->passed[other.story().places.op_of({0, step})].value),
               1e-11);
    }
  }
}

}  // namespace

TEST_CASE("a chance is sure only if no loop and no spoiled draw can get in its way") {
  const auto last_footing = [](const std::string& script) {
    const Story story = story_of(script, dice);
    const Footing footing = Doubts(story).footings[story.program.scenes.back().start];
    return std::string(footing.is_sure         ? "sure"
                       : footing.is_cut_off    ? "cut off"
                       : footing.follows_guess ? "assumed"
                                               : "described");
  };
  CHECK_EQ(last_footing("# A\n\n`Wet?` Rain.\n\n# B\n\n`Wet?` => [a](#a)\n"), "sure");
  CHECK_EQ(last_footing("# A\n\n`Wet?` => [a](#a)\n\n# B\n"), "assumed");
  CHECK_EQ(last_footing("- `Luck%` => [a](#END)\n- `%`\n\n# B\n"), "assumed");
  CHECK_EQ(last_footing("- `n%` => [a](#b)\n- `%` => [a](#b)\n\n=> [a](#END)\n\n# B\n\n`Wet?` a\n"), "described");
  CHECK_EQ(last_footing("`Wet?` a\n\n=> [a](#END)\n\n# B\n"), "cut off");
}

TEST_CASE("an undescribed or misfitting command marks only the figures that it could change") {
  for (const std::string command : {"Rol()", "Add(\"lots\")", "Add()"}) {
    INFO(command);
    const Figures figures = figures_for(std::string("- `25%` => [a](#END)\n- `%`\n\n# A\n\n`")
                                            .append(command)
                                            .append("`\n\n# B")
                                            .append(fork_and_endings));
    CHECK_EQ(scenes_of(figures), "75% 75% ≈75% ≈0% ");
    CHECK(figures.ending(0)->extremes);
    CHECK_FALSE(figures.ending(4)->extremes);
    CHECK_EQ(warnings_of(figures), "undescribed-command ");
    CHECK(figures.undescribed() == std::vector{command});
  }
}

TEST_CASE("an undescribed command marks nothing unless a run can read what it may have changed") {
  for (const std::string start : {"`Wave()` `Roll()`", "`Roll()`\n\n- `0%` `Wave()`\n- `%`"}) {
    const Figures figures = figures_for(start + fork_and_endings);
    CHECK_EQ(scenes_of(figures), "50% 50% ");
    CHECK_EQ(warnings_of(figures), "");
  }
  CHECK_EQ(scenes_of(figures_for("`Roll()`" + fork_and_endings + "\n`Wave()`\n")), "50% 50% ");
  CHECK_EQ(scenes_of(figures_for("`Roll()` `Wave()`" + fork_and_endings)), "≈50% ≈50% ");
  CHECK_EQ(warnings_of(figures_for("`Wave()`" + fork_and_endings, "")), "");
}

TEST_CASE("a paragraph that is past a limit is doubted like an undescribed command") {
  const Figures figures = figures_for("`Roll()`\n\n" + repeat("word ", 100'000) + fork_and_endings);
  CHECK_EQ(scenes_of(figures), "≈50% ≈50% ");
  CHECK_EQ(warnings_of(figures), "undescribed-command ");
}

TEST_CASE("on random stories, a chance that is not marked as assumed is the same whatever the undescribed key is") {
  for (std::uint32_t seed = 0; seed < test_cases(20); ++seed) {
    Random random(seed);
    const std::string script = random_story(random) + "\n`Wet?` Rain.\n";
    INFO(script);
    const Figures figures = figures_for(script, random_story_game);
    for (const char* answer : {"yes", "no"}) {
      check_unmarked_hold(figures, figures_for(script, random_story_game, {"", {{"Wet", answer}}}));
    }
  }
}

TEST_CASE(
    "on random stories, a chance that is not marked as assumed is the same whatever the undescribed command does") {
  std::string game = random_story_game;
  game.erase(game.find("\"Pay("), game.find("rain =") - game.find("\"Pay("));
  const WhatIf dry{"", {{"Wet", "no"}}};
  for (std::uint32_t seed = 0; seed < test_cases(20); ++seed) {
    Random random(seed);
    const std::string script = random_story(random) + "\n`Wet?` Rain.\n";
    INFO(script);
    const Figures figures = figures_for(script, game, dry);
    for (const char* entry : {"'Pay(x)' = 'set roll = 4'\n", "'Pay(x)' = 'set Luck = 0'\n"}) {
      check_unmarked_hold(figures, figures_for(script, game + entry, dry));
    }
  }
}
