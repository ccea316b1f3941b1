// Stories with too many states to list, whose odds follow from simple arithmetic.

#include <cmath>

#include "core/analysis/analysis.hpp"
#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

const std::string remembering_game = R"toml(
[variables]
n = { type = "number" }
m = { type = "percent" }
"did_{what}" = { type = "yesno" }
[keys]
"New_{what}" = "NOT did_{what}"
Most = "n >= 16"
Below = "m < 30"
[commands]
"Do(what)" = "set did_{what} = true"
"Count(by)" = "set n += by"
"Climb(by)" = "set m += by"
)toml";
const std::string last_scenes = "\n\n# Lost\n\n=> [End](#END)\n\n# Won\n";

// With its number for each `@`.
std::string for_each_of(int count, const std::string& text) {
  std::string all;
  for (int number = 0; number < count; ++number) {
    for (const char c : text) {
      all += c == '@' ? std::to_string(number) : std::string(1, c);
    }
  }
  return all;
}

const std::string thirty_deeds = for_each_of(31, "Choose.\n\n- Yes. `Do(\"@\")`\n- No.\n\n");
const std::string their_count = for_each_of(31, "`did_@?` `Count(\"1\")`\n\n");

Ending winning(const Figures& figures) { return figures.ending(figures.story().program.scenes.size() - 1).value(); }

void check_won(const Figures& figures, double chance, double worst, double best) {
  const Ending won = winning(figures);
  CHECK_FALSE(won.chance.interval);
  CHECK_EQ(won.chance.value, doctest::Approx(chance).epsilon(1e-11));
  CHECK_EQ(won.extremes.value().least, doctest::Approx(worst).epsilon(1e-11));
  CHECK_EQ(won.extremes.value().most, doctest::Approx(best).epsilon(1e-11));
}

void check_same(const std::optional<Chance>& found, const std::optional<Chance>& wanted) {
  if (!found || found->is_exact()) {
    CHECK_LT(std::abs(found.value_or(Chance{-1}).value - wanted.value_or(Chance{-1}).value), 1e-9);
  }
}

}  // namespace

TEST_CASE("deeds that are counted at the end are solved exactly") {
  const Figures figures =
      figures_of(story_of(thirty_deeds + their_count + "`Most?` => [a](#won)" + last_scenes, remembering_game));
  check_won(figures, 0.5, 0, 1);
  CHECK(figures.odds().details->are_chances_exact());
}

TEST_CASE("a hub of many topics is solved exactly, and so is how often it is passed") {
  const std::string topics = for_each_of(20, "- `New_@?` Ask. `Do(\"@\")` `Count(\"1\")` => [a](#hub)\n");
  const Figures figures =
      figures_of(story_of("# Hub\n\n" + topics + "- Go.\n\n`Most?` => [a](#won)" + last_scenes, remembering_game));
  check_won(figures, 5.0 / 21, 0, 1);
  CHECK(figures.odds().details->are_means_exact);
  CHECK_EQ(figures.mean_visits(figures.story().program.scenes[1].start).value(), doctest::Approx(11));
  CHECK_EQ(figures.odds().details->arms[3].taken->value, doctest::Approx(1.0 / 21));
}

TEST_CASE("a slow climb among many flags is left to the equations, for the best player too") {
  const std::string climb =
      "# Foot\n\n- Toss.\n  - `50%` => [a](#won)\n  - `%` => [a](#lost)\n- Climb.\n\n# Climb\n\n- `10%` "
      "`Climb(\"1\")`\n"
      "- `%` `Climb(\"-100\")` => [a](#foot)\n\n`Below?` => [a](#climb)\n\n=> [a](#won)";
  check_won(figures_of(story_of(thirty_deeds + their_count + "`Most?` Well done.\n\n" + climb + last_scenes,
                                remembering_game)),
            0.5, 0.5, 1);
}

TEST_CASE("beside an estimate, what is proved is exactly 0 or 100%") {
  const std::string script = thirty_deeds + their_count +
                             "`Most?` => [a](#sure)\n\n# Some\n\n`Climb(\"1\")`\n\n# Sure\n\n"
                             "`Below?` => [a](#lost)\n\n# Never" +
                             last_scenes;
  const Program program = story_of(script, remembering_game).onward_program();
  const Odds odds = Analysis(program, {.work = 5'000'000, .runs = 500}).first_look();
  CHECK_FALSE(odds.scenes[1].reached.is_exact());
  CHECK((odds.scenes[2].reached.is_exact() && odds.scenes[2].reached.value == 1));
  CHECK((odds.scenes[3].reached.is_exact() && odds.scenes[3].reached.value == 0));
}

TEST_CASE("on random stories, diagrams give all that the list of states gives") {
  for (std::uint32_t seed = 0; seed < test_cases(25); ++seed) {
    Random random(seed);
    const std::string script = random_story(random);
    INFO(script);
    const Program program = story_of(script, random_story_game).onward_program();
    const Odds whole = Analysis(program).with_details();
    const Odds odds = Analysis(program, {.runs = 1, .only = Method::diagrams}).with_details();
    CHECK(odds.assumed == whole.assumed);
    CHECK(std::ranges::equal(odds.surprises, whole.surprises, [](auto a, auto b) { return !(a < b) && !(b < a); }));
    for (OpId op = 0; op < program.ops.size(); ++op) {
      if (program.ops[op].kind == Op::Kind::mark) {
        CHECK_EQ(odds.is_met[op], whole.is_met[op]);
        check_same(odds.details->passed[op], whole.details->passed[op]);
      }
    }
    for (std::size_t arm = 0; odds.details->are_chances_exact() && arm < program.arms.size(); ++arm) {
      check_same(odds.details->arms[arm].taken, whole.details->arms[arm].taken);
      check_same(odds.details->arms[arm].open, whole.details->arms[arm].open);
    }
    for (std::size_t route = 0; route < program.routes.size(); ++route) {
      check_same(odds.details->routes[route], whole.details->routes[route]);
    }
  }
}
