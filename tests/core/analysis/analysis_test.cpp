#include "core/analysis/analysis.hpp"

#include <cmath>

#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

const std::string two_endings = "\n\n# No\n\n=> [End](#END)\n\n# Yes\n";
const std::string counter = "[variables]\nn = { type = 'number' }\n";

Figures solve(const std::string& script, const std::string& game = "", const WhatIf& what_if = {}) {
  return figures_of(story_of(script, game, what_if));
}

void check_near(double value, double expected) {
  CHECK_MESSAGE(std::abs(value - expected) < 1e-11, value, " is not ", expected);
}

Ending last_ending(const Figures& odds) { return odds.ending(odds.story().program.scenes.size() - 1).value(); }

void check_last_ending(const Figures& odds, double probability, double min, double max) {
  CHECK(odds.odds().is_exact());
  const Ending ending = last_ending(odds);
  check_near(ending.chance.value, probability);
  check_near(ending.extremes.value().least, min);
  check_near(ending.extremes.value().most, max);
}

bool is_asked_about(const Op& op) { return op.kind == Op::Kind::mark || op.is_fork(); }

}  // namespace

TEST_CASE("a gamble that can be repeated is solved exactly") {
  const Figures odds = solve(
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
  const Figures odds =
      solve("# Climb\n\n- `10%` `Up()`\n- `%` `Down()`\n\n`Below?` => [a](#climb)\n\n- `25%` => [a](#yes)\n- `%`" +
                two_endings,
            "[variables]\nn = { type = 'percent' }\n[keys]\nBelow = 'n < 60'\n[commands]\nUp = 'set n += 1'\nDown = "
            "'set n -= 1'\n");
  check_last_ending(odds, 0.25, 0.25, 0.25);
  CHECK_EQ(odds.never_ends().value, 0);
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
  const Figures odds = solve("- `B?` => [a](#yes)\n- `B?` b\n- `A?` c" + two_endings);
  check_last_ending(odds, (1.0 / 2 + 1.0 / 3) / 4, 0, 1);
  CHECK(odds.assumptions() == std::vector<std::string>{"A", "B"});
}

TEST_CASE("a scene counts once however often, and in whatever state, it is passed") {
  const Figures odds = solve("# A\n\n`Tick()`\n\n- `50%` => [a](#c)\n- `%`\n\n# B\n\n# C\n\n`More?` => [a](#a)\n",
                             counter + "[keys]\nMore = 'n < 3'\n[commands]\nTick = 'set n += 1'\n");
  check_near(odds.scene(2).value, 0.875);
  check_near(odds.mean_visits(odds.story().program.scenes[1].start).value(), 3);
}

TEST_CASE("details are those of the first arrival") {
  const Figures odds = solve("# A\n\n`Add()`\n\n`Low?` => [a](#a)\n",
                             counter + "[keys]\nLow = 'n < 6'\n[commands]\nAdd = 'set n += D6'\n");
  check_near(odds.odds().details->arms[0].open->value, 5.0 / 6);
  check_near(odds.route(1).value, 5.0 / 6);
}

TEST_CASE("a counter that only rises is followed no further than it matters") {
  const std::string script = "# A\n\n`Tick()`\n\n- `50%` => [a](#a)\n- `%`\n\n`Many?` => [a](#yes)" + two_endings;
  check_last_ending(solve(script, counter + "[keys]\nMany = 'n > 3'\n[commands]\nTick = 'set n += 1'\n"), 0.125, 0.125,
                    0.125);
}

TEST_CASE("past its limits the solver estimates, and says so") {
  const Figures odds = figures_of(
      story_of(
          "# A\n\n`Tick()`\n\n- `50%` => [a](#a)\n- `%`\n\n`Many?` => [a](#yes)" + two_endings,
          counter + "m = { type = 'number' }\n[keys]\nMany = 'n > m + 6'\n[commands]\nTick = 'set n += 3, m += 1'\n"),
      {.states = 1000, .work = 100'000'000, .runs = 40'000});
  CHECK(odds.too_large_for() == std::vector<std::string>{"n", "m"});
  CHECK_FALSE(odds.odds().is_exact());
  CHECK_FALSE(last_ending(odds).extremes);
  const Extent interval = last_ending(odds).chance.interval.value();
  CHECK_LT(interval.least, 0.125);
  CHECK_GT(interval.most, 0.125);
  CHECK_LT(interval.most - interval.least, 0.007);
  CHECK_EQ(odds.scene(1).text(), "100%");
}

TEST_CASE("a loop with no way out never ends, and has no mean") {
  const Figures odds = solve(
      "- `25%` => [a](#maze)\n- `%` => [a](#END)\n\n# Maze\n\n- `%` => [a](#maze)\n- `%`\n\n# Deep\n\n=> [a](#maze)\n");
  check_near(odds.never_ends().value, 0.25);
  check_near(odds.scene(2).value, 0.25);
  CHECK_FALSE(odds.mean_visits(odds.story().program.start.op));
}

TEST_CASE("surprises are named only where a run can meet them") {
  CHECK_EQ(warnings_of(solve("- `n%` a\n- `0%` b\n\n`Dec()`\n\n- `n%` a\n- `%` b\n\n`Up()`\n\n- `n%` a\n- `5%` b\n\n=> "
                             "[a](b.dialogue.md)\n\n=> [a](#END)\n\n- `0%` a\n",
                             counter + "[commands]\nDec = 'set n -= R1'\nUp = 'set n = 7'\n")),
           "zero-total negative-weight scaled-total other-script ");
}

TEST_CASE("a run that meets a negative weight never ends, whether it is solved or sampled") {
  const Story story = story_of("- `25%` `Dec()`\n- `%`\n\nOn.\n\n- `n%` a\n- `%` b\n\n# After\n",
                               counter + "[commands]\nDec = 'set n -= 1'\n");
  const Figures exact = figures_of(story);
  check_near(exact.never_ends().value, 0.25);
  check_near(exact.scene(1).value, 0.75);
  check_last_ending(exact, 0.75, 0.75, 0.75);
  const Figures estimate = figures_of(story, {.states = 0, .runs = 2000, .only = Method::whole});
  CHECK_LT(std::abs(estimate.never_ends().value - 0.25), 0.04);
  CHECK_EQ(warnings_of(estimate), "negative-weight no-extremes ");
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

TEST_CASE("a solve can be stopped") {
  const std::stop_source stop;
  stop.request_stop();
  const Program program = story_of("a\n").onward_program();
  CHECK_THROWS_AS(Analysis(program, {}, stop.get_token()).scenes_and_endings(), Stopped);
}

TEST_CASE("on random stories, the exact odds add up and agree with simulation") {
  for (std::uint32_t seed = 0; seed < test_cases(12); ++seed) {
    Random random(seed);
    const std::string script = random_story(random);
    INFO(script);
    const Program program = story_of(script, random_story_game).onward_program();
    const Odds exact = Analysis(program).with_details();
    double total = exact.never_ends.value;
    for (const SceneOdds& scene : exact.scenes) {
      total += scene.ends.value;
    }
    check_near(total, 1);
    if (exact.never_ends.value > 0) {
      continue;
    }
    const Odds estimate = Analysis(program, {.states = 0, .runs = 1000, .only = Method::whole}).with_details();
    for (OpId op = 0; op < program.ops.size(); ++op) {
      if (is_asked_about(program.ops[op])) {
        CHECK_LT(std::abs(exact.details->passed[op].value - estimate.details->passed[op].value), 0.08);
      }
    }
    for (std::size_t route = 0; route < program.routes.size(); ++route) {
      CHECK_LT(std::abs(exact.details->routes[route].value - estimate.details->routes[route].value), 0.08);
    }
  }
}
