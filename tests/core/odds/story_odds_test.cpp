#include "core/odds/story_odds.hpp"

#include <cmath>

#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

const std::string two_endings = "\n\n# No\n\n=> [End](#END)\n\n# Yes\n";
const std::string counter = "[variables]\nn = { type = 'number' }\n";

StoryOdds solve(const std::string& script, const std::string& game = "", const WhatIf& what_if = {}) {
  return *solve_story(story_of(script, game, what_if), {.details = true});
}

void check_near(double value, double expected) {
  CHECK_MESSAGE(std::abs(value - expected) < 1e-11, value, " is not ", expected);
}

void check_last_ending(const StoryOdds& odds, double probability, double min, double max) {
  CHECK(odds.exact);
  check_near(odds.endings.back().probability, probability);
  check_near(odds.endings.back().min.value_or(-1), min);
  check_near(odds.endings.back().max.value_or(-1), max);
}

}  // namespace

TEST_CASE("a gamble that can be repeated is solved exactly") {
  const StoryOdds odds = solve(
      "# Table\n\n`Broke?` => [a](#no)\n\n`Rich?` => [a](#yes)\n\n- `40%` `Win()`\n- `%` `Lose()`\n\n=> [a](#table)" +
          two_endings,
      "[variables]\nn = { type = 'number', start = 3 }\nbets = { type = 'number' }\n[keys]\nBroke = 'n <= 0'\nRich = "
      "'n >= 10'\n"
      "[commands]\nWin = 'set n += 1, bets += 1'\nLose = 'set n -= 1, bets += 1'\n");
  const double win = (1 - std::pow(1.5, 3)) / (1 - std::pow(1.5, 10));
  check_last_ending(odds, win, win, win);
}

TEST_CASE("a way out that is all but impossible is still taken in the end") {
  // A climb of 60 steps at odds of one to nine, which takes some 1e57 tries.
  const StoryOdds odds =
      solve("# Climb\n\n- `10%` `Up()`\n- `%` `Down()`\n\n`Below?` => [a](#climb)\n\n- `25%` => [a](#yes)\n- `%`" +
                two_endings,
            "[variables]\nn = { type = 'percent' }\n[keys]\nBelow = 'n < 60'\n[commands]\nUp = 'set n += 1'\nDown = "
            "'set n -= 1'\n");
  check_last_ending(odds, 0.25, 0.25, 0.25);
  CHECK_EQ(odds.never_ends, 0);
}

TEST_CASE("a player may go round for ever, or try until it works") {
  const std::string retry =
      "# A\n\n- => [Wait](#a)\n- Try.\n  - `10%` => [a](#yes)\n  - `10%` => [a](#no)\n  - `%` => [a](#a)\n";
  check_last_ending(solve(retry + two_endings), 0.5, 0, 0.5);
  check_last_ending(solve("# A\n\n- => [Quit](#no)\n- Try.\n  - `1%` => [a](#yes)\n  - `%` => [a](#a)\n" + two_endings),
                    0.005 / 0.505, 0, 1);
}

TEST_CASE("an undescribed condition is read once for each fork") {
  check_last_ending(solve("> `if` `A?`\n>\n> a\n>\n> `elseif` `A?`\n>\n> => [a](#yes)" + two_endings), 0, 0, 0);
  check_last_ending(solve("`A?` a `A?` => [a](#yes)" + two_endings), 0.25, 0, 1);
  const StoryOdds odds = solve("- `B?` => [a](#yes)\n- `B?` b\n- `A?` c" + two_endings);
  check_last_ending(odds, (1.0 / 2 + 1.0 / 3) / 4, 0, 1);
  CHECK(odds.assumptions == std::vector<std::string>{"A", "B"});
}

TEST_CASE("a scene counts once however often, and in whatever state, it is passed") {
  const StoryOdds odds = solve("# A\n\n`Tick()`\n\n- `50%` => [a](#c)\n- `%`\n\n# B\n\n# C\n\n`More?` => [a](#a)\n",
                               counter + "[keys]\nMore = 'n < 3'\n[commands]\nTick = 'set n += 1'\n");
  check_near(odds.scenes[2], 0.875);
  check_near(odds.details->mean_visits[0], 3);
}

TEST_CASE("details are those of the first arrival") {
  const StoryOdds odds = solve("# A\n\n`Add()`\n\n`Low?` => [a](#a)\n",
                               counter + "[keys]\nLow = 'n < 6'\n[commands]\nAdd = 'set n += D6'\n");
  check_near(*odds.details->arms[0].open, 5.0 / 6);
  check_near(odds.details->routes[0].probability, 5.0 / 6);
}

TEST_CASE("a counter that only rises is followed no further than it matters") {
  const std::string script = "# A\n\n`Tick()`\n\n- `50%` => [a](#a)\n- `%`\n\n`Many?` => [a](#yes)" + two_endings;
  check_last_ending(solve(script, counter + "[keys]\nMany = 'n > 3'\n[commands]\nTick = 'set n += 1'\n"), 0.125, 0.125,
                    0.125);
}

TEST_CASE("past its limits the solver estimates, and says so") {
  const Story story =
      story_of("# A\n\n`Tick()`\n\n- `50%` => [a](#a)\n- `%`\n\n`Many?` => [a](#yes)" + two_endings,
               counter + "m = { type = 'number' }\n[keys]\nMany = 'n > m'\n[commands]\nTick = 'set n += 1, m = 3'\n");
  const StoryOdds odds = *solve_story(story, {.limits = {.states = 1000, .runs = 4000}});
  CHECK_FALSE(odds.exact);
  CHECK_FALSE(odds.endings.back().min);
  CHECK_LT(std::abs(odds.endings.back().probability - 0.125), odds.margin);
  CHECK_LT(odds.margin, 0.011);
}

TEST_CASE("a loop with no way out never ends, and has no mean") {
  const StoryOdds odds = solve(
      "- `25%` => [a](#maze)\n- `%` => [a](#END)\n\n# Maze\n\n- `%` => [a](#maze)\n- `%`\n\n# Deep\n\n=> [a](#maze)\n");
  check_near(odds.never_ends, 0.25);
  check_near(odds.scenes[2], 0.25);
  CHECK(odds.details->mean_visits.empty());
}

TEST_CASE("surprises are named only where a run can meet them") {
  const StoryOdds odds = solve(
      "- `n%` a\n- `0%` b\n\n`Dec()`\n\n- `n%` a\n- `%` b\n\n`Up()`\n\n- `n%` a\n- `5%` b\n\n=> "
      "[a](b.dialogue.md)\n\n=> [a](#END)\n\n- `0%` a\n",
      counter + "[commands]\nDec = 'set n -= 1'\nUp = 'set n = 7'\n");
  std::string names;
  for (const Surprise& surprise : odds.surprises) {
    names.append(surprise.name()).append(" ");
  }
  CHECK_EQ(names, "zero-total negative-weight scaled-total other-script ");
}

TEST_CASE("a what-if must fit") {
  const std::string script = "# A\n\n`Wet?` => [a](#yes)\n\n- `Luck%` `\"Name\"`\n- `%`" + two_endings;
  const std::string game = "[variables]\np = { type = 'percent' }\n[keys]\nHigh = 'p > 5'\n";
  check_last_ending(solve(script, game, {"a", {{"Wet", "yes"}, {"Luck", "12.5"}, {"Name", "Mira"}, {"p", "100"}}}), 1,
                    1, 1);
  for (const WhatIf& wrong : {WhatIf{"b"},
                              {"", {{"Wte", "no"}}},
                              {"", {{"High", "no"}}},
                              {"", {{"p", "101"}}},
                              {"", {{"Wet", "3"}}},
                              {"", {{"Luck", "no"}}}}) {
    CHECK_THROWS_AS(story_of(script, game, wrong), WhatIfMistake);
  }
}

TEST_CASE("rewording keeps the fingerprint, and a new weight does not") {
  const std::string print = story_of("# A\n\n- `40%` Mira: a\n- `%` b\n").fingerprint();
  CHECK(print == story_of("# Another\n\n<!-- x -->\n\n- `40.0%` Tobin: *so* it #goes\n- `%` b\n").fingerprint());
  CHECK(print != story_of("# A\n\n- `41%` Mira: a\n- `%` b\n").fingerprint());
}

TEST_CASE("a solve can be stopped") {
  const std::stop_source stop;
  stop.request_stop();
  CHECK_FALSE(solve_story(story_of("a\n"), {}, stop.get_token()));
}

TEST_CASE("a chance is certain only if no loop and no spoiled draw can get in its way") {
  const auto last_footing = [](const std::string& script) {
    const Story story = story_of(script, counter);
    return solve_story(story)->footing(story.flow.scenes.back().start);
  };
  CHECK(last_footing("# A\n\n`Wet?` Rain.\n\n# B\n\n`Wet?` => [a](#a)\n") == Footing::certain);
  CHECK(last_footing("# A\n\n`Wet?` => [a](#a)\n\n# B\n") == Footing::assumed);
  CHECK(last_footing("- `Luck%` => [a](#END)\n- `%`\n\n# B\n") == Footing::assumed);
  CHECK(last_footing("- `n%` => [a](#b)\n- `%` => [a](#b)\n\n=> [a](#END)\n\n# B\n\n`Wet?` a\n") == Footing::described);
}

TEST_CASE("on random stories, a chance that is not marked as assumed is the same whatever the undescribed key is") {
  for (std::uint32_t seed = 0; seed < test_cases(20); ++seed) {
    Random random(seed);
    const std::string script = random_story(random) + "\n`Wet?` Rain.\n";
    INFO(script);
    const StoryOdds odds = solve(script, random_story_game);
    for (const char* answer : {"yes", "no"}) {
      const std::vector<double> passed = solve(script, random_story_game, {"", {{"Wet", answer}}}).details->passed;
      for (StepId step = 0; step < passed.size(); ++step) {
        if (odds.footing(step) != Footing::assumed) {
          check_near(odds.details->passed[step],
                     odds.footing(step) == Footing::certain ? std::round(passed[step]) : passed[step]);
        }
      }
    }
  }
}

TEST_CASE("on random stories, the exact odds add up and agree with simulation") {
  for (std::uint32_t seed = 0; seed < test_cases(12); ++seed) {
    Random random(seed);
    const std::string script = random_story(random);
    INFO(script);
    const Story story = story_of(script, random_story_game);
    const StoryOdds exact = *solve_story(story, {.details = true});
    double total = exact.never_ends;
    for (const EndingOdds& ending : exact.endings) {
      total += ending.probability;
    }
    check_near(total, 1);
    if (exact.never_ends > 0) {
      continue;
    }
    const StoryOdds estimate = *solve_story(story, {.details = true, .limits = {.work = 0, .runs = 1000}});
    for (std::size_t step = 0; step < story.flow.steps.size(); ++step) {
      CHECK_LT(std::abs(exact.details->passed[step] - estimate.details->passed[step]), 0.08);
    }
    for (std::size_t route = 0; route < exact.details->routes.size(); ++route) {
      CHECK_LT(std::abs(exact.details->routes[route].probability - estimate.details->routes[route].probability), 0.08);
    }
  }
}
