#include <algorithm>

#include "core/game/game_builder.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

const std::string variables = R"([variables]
n = { type = "number", start = -5 }
p = { type = "percent" }
a = { type = "age" }
f = { type = "yesno", start = "yes" }
d = { type = "dropdown", choices = ["x", "y"] }
"Hero.Name" = { type = "text", start = "Mira", doc = "Chosen at the start." }
)";

void check_mistakes(const std::string& markup, std::string_view words = "", Severity severity = Severity::error) {
  const Marked file(markup);
  std::vector<Range> ranges;
  for (const Diagnostic& mistake : read_editor_settings("", file.text).diagnostics) {
    INFO(mistake.message());
    ranges.push_back(mistake.range);
    CHECK(mistake.severity == severity);
    CHECK(mistake.message().find(words) != std::string::npos);
  }
  CHECK_EQ(mark(file.text, ranges), markup);
}

void check_command(const std::string& rule, std::string_view words = "") {
  check_mistakes(variables + "[commands]\n'Do(x)' = '" + rule + "'\n", words);
}
void check_key(const std::string& rule, std::string_view words = "") {
  check_mistakes(variables + "[keys]\nK = '" + rule + "'\n", words);
}

bool is_true(const std::string& test) {
  const Story story = story_of("", variables + "[keys]\nGold = 'n'\nK = '" + test + "'\n");
  return story.shown_value("K", story.program.start.state) == "yes";
}

}  // namespace

TEST_CASE("variables start as their types do") {
  const Story story = story_of("", variables + "big = { type = 'number', start = 9_007_199_254_740_993 }\n");
  std::string starts;
  for (const Variable& variable : story.game().variables) {
    starts += *story.shown_value(variable.name, story.program.start.state) + " ";
  }
  CHECK_EQ(starts, "-5 0 18 yes x Mira 9007199254740993 ");
}

TEST_CASE("NOT binds tightest and OR loosest, in any letter case") {
  CHECK(is_true("f or f And not f"));
  CHECK_FALSE(is_true("(f OR f) AND NOT f"));
  CHECK(is_true("NOT n = 0 AND Gold<-4 AND 1 = f AND game:a >= 18 AND Hero.Name != d AND d == \"x\""));
}

TEST_CASE("mistakes in variables") {
  check_mistakes("[variables]\nn = { type = ⟦'numbr'⟧ }\n", "number");
  check_mistakes("[variables]\nn = ⟦5⟧\n");
  check_mistakes("[variables]\nn = { type = 'percent', start = ⟦101⟧ }\nm = { type = 'age', start = ⟦17⟧ }\n",
                 "cannot start");
  check_mistakes("[variables]\nn = { type = 'number', start = ⟦1.5⟧ }\nf = { type = 'yesno', start = ⟦2⟧ }\n",
                 "starts as");
  check_mistakes("[variables]\n⟦d⟧ = { type = 'dropdown' }\nt = { type = 'text', ⟦choices⟧ = ['a'] }\n", "choices");
  check_mistakes("[variables]\n⟦Hero⟧.Name = { type = 'text' }\n", "\"Hero.Name\"");
  check_mistakes("[variables]\nd = { type = 'dropdown', choices = ['a'], start = ⟦'b'⟧ }\n[keys]\nK = 'd = ⟦\"c\"⟧'\n",
                 "not among", Severity::warning);
}

TEST_CASE("mistakes in tests") {
  check_key("⟦nn⟧ > 1", "Nothing is named");
  check_key("n >⟦=⟧", "stops short");
  check_key("f AND ⟦n⟧", "needs a yes/no");
  check_key("⟦d⟧ < 3", "only numbers");
  check_key("n = ⟦\"a\"⟧", "is a text");
  check_key("⟦D6⟧ > 3", "rolled into a variable");
  check_key("n > ⟦99999999999999999999⟧", "whole");
  check_key("NOT ⟦K⟧", "defined by itself");
  check_key(repeat("(", 64) + "⟦(f⟧", "nested");
  check_mistakes(variables + "[keys]\n⟦n⟧ = 'f'\n", "already a variable");
  check_mistakes(variables + "[keys]\nK = 'available(⟦Pay⟧)'\n[commands]\n'Pay(x)' = 'if n > x'\n",
                 "depends on its arguments");
  check_mistakes(variables + "[keys]\nK = \"\\u0066 AND\\t⟦zz⟧\"\n");
}

TEST_CASE("mistakes in commands") {
  check_command(
      "once-per-game if x > 1 set n = D100000, n += r0, p -= D100, a = R18, a += D150, f = chance(0), d = pick(x, "
      "\"y\")");
  check_command("set n = ⟦D0⟧", "no number from 1 up to 0");
  check_command("set n = ⟦D100001⟧", "100000");
  check_command("set p = ⟦R101⟧", "100");
  check_command("set a = ⟦D50⟧", "R50");
  check_command("set a = ⟦R10⟧", "from 18 up to 10");
  check_command("set n = ⟦roll(6, 1)⟧");
  check_command("set f = ⟦chance(101)⟧");
  check_command("set n = ⟦chance(30)⟧", "yes/no");
  check_command("set ⟦f += 1⟧", "Only a number");
  check_command("set n = pick(1, ⟦\"a\"⟧)");
  check_command("set ⟦x⟧ = 1", "only a variable");
  check_command("⟦n⟧ += 1", "“set”");
  check_mistakes("[commands]\n⟦'Do(a, a)'⟧ = ''\nGo = ''\n⟦'Go(x)'⟧ = ''\n'rain (heavy)' = ''\n");
}

TEST_CASE("a faulty entry and those that use it are left out, and the rest count") {
  const auto reading = read_editor_settings(
      "", "[variables]\nn = { type = 'x' }\nf = { type = 'yesno' }\n[keys]\nA = 'n > 1'\nB = 'A'\nC = 'NOT f'\n");
  CHECK_EQ(reading.diagnostics.size(), 1);
  CHECK_FALSE(reading.settings->game->sort_of("B"));
  CHECK(reading.settings->game->sort_of("C") == Sort::truth);
}

TEST_CASE("keys that double at each step are refused before they are run") {
  std::string file = variables + "[keys]\nK0 = 'f'\n";
  for (int i = 1; i < 60; ++i) {
    file += "K" + std::to_string(i) + " = 'K" + std::to_string(i - 1) + " AND K" + std::to_string(i - 1) + "'\n";
  }
  CHECK_EQ(read_editor_settings("", file).diagnostics.size(), 1);
}

TEST_CASE("every name is known where it is written") {
  const std::string markup =
      "[variables]\n⟦n⟧ = { type = 'number' }\n[keys]\n'⟦Can⟧' = 'available(⟦Pay⟧)'\n[commands]\n\"⟦Pay⟧(n)\" = 'set "
      "game:⟦n⟧ -= n'\n";
  std::vector<Range> ranges;
  const Config config = game_config(Marked(markup).text);
  for (const Mention& mention : config.game().written().mentions) {
    ranges.push_back(mention.range);
  }
  CHECK_EQ(mark(config.editor->text, ranges), markup);
}

TEST_CASE("numbers saturate, and arguments must fit") {
  Story story = story_of(
      "", "[variables]\nn = { type = 'number', start = 9223372036854775806 }\n[commands]\n'Add(x)' = 'set n += x'\n");
  const auto bind = [&](std::vector<std::string_view> arguments) {
    return GameBuilder(story.game(), story.texts).bind(*story.game().written().find_command("Add"), arguments);
  };
  VariableChange change = bind({"5"}).call.value().changes[0];
  change.variable = 0;
  CHECK_EQ(changed(story.game(), change, story.program.start.state[0], change.operands[0].value), 9223372036854775807);
  CHECK_EQ(bind({"lots"}).misfits.at(0).reason, "x must be a whole number, and “lots” is not");
  CHECK_EQ(bind({}).misfits.at(0).reason, "it takes 1 argument, and is given none");
}

TEST_CASE("a habit from programming is answered with the rule's own spelling") {
  check_key("⟦!⟧f", "Write NOT in place of !");
  check_key("f ⟦&&⟧ n > 1", "Write AND");
  check_key("(n > 1 ⟦||⟧ f)", "Write OR");
  check_key("n ⟦=>⟧ 5", "Write >=");
  check_key("n ⟦<>⟧ 5", "Write !=");
  check_key("n != 5");
  check_command("set n = n ⟦/⟧ 2", "no division");
  check_command("if f set n = 1 ⟦else⟧ set n = 2", "no “else”");
}

TEST_CASE("a variable that is given only a value is shown its own entry") {
  check_mistakes("[variables]\nlamp = ⟦false⟧\n", R"(lamp = { type = "yesno", start = false })");
  check_mistakes("[variables]\n'my coins' = ⟦3⟧\n", R"('my coins' = { type = "number", start = 3 })");
  check_mistakes("[variables]\nluck = ⟦'percent'⟧\n", "luck = { type = 'percent' }");
  check_mistakes("[variables]\nhero = ⟦'Mira'⟧\n", R"(hero = { type = "text", start = 'Mira' })");
}

TEST_CASE("a name that is written as in a script is doubted") {
  check_mistakes(variables + "[keys]\n⟦'Rich?'⟧ = 'n > 1'\n", "Did you mean “Rich”?", Severity::warning);
  check_mistakes("[variables]\n⟦'luck%'⟧ = { type = 'percent' }\n", "“luck”", Severity::warning);
  check_mistakes("[commands]\n'who goes there?' = ''\n");
}

TEST_CASE("arithmetic binds as at school, and a hyphen between numbers is a minus") {
  for (const char* test :
       {"2 + 3 * 4 = 14", "(2 + 3) * 4 = 20", "10 - 2 - 3 = 5", "-n * -2 = -10", "n-1 = -6", "10-a = -8",
        "(n + 6) > 0 AND (f OR f)", "2*n-1 = -11", "f = (a > 3)", "9223372036854775807 * 2 > a"}) {
    CHECK_MESSAGE(is_true(test), test);
  }
  const Story story = story_of(
      "", "[variables]\nn = { type = 'number' }\nn-1 = { type = 'number', start = 7 }\n[keys]\nK = 'n-1 + 1'\n");
  CHECK_EQ(story.shown_value("K", story.program.start.state).value(), "8");
}

TEST_CASE("mistakes in arithmetic") {
  check_command("set n = 2D6 + p * (x - 1) - roll(1, x + 1), n += -1, f = chance(10 + 5 * n), p = pick(n + 1, R4)");
  check_key("n + ⟦f⟧", "arithmetic takes numbers");
  check_key("1 + ⟦2D6⟧", "rolled into a variable");
  check_command("if ⟦D6⟧ + n > 3 set n = 1", "rolled into a variable");
  check_command("set f = ⟦n + 1⟧", "is a number, but f is a yes/no");
  check_command("set n = ⟦101D6⟧", "at most 100 dice");
  check_command("set n = ⟦roll(1, p)⟧", "two numbers");
}

TEST_CASE("mistakes in ranges and families") {
  check_mistakes("[variables]\nn = { type = 'number', min = 3, max = ⟦2⟧ }\np = { type = 'percent', min = ⟦-1⟧ }\n",
                 "cannot be");
  check_mistakes("[variables]\nn = { type = 'number', min = 1, start = ⟦0⟧ }\n", "at least 1");
  check_mistakes("[variables]\nf = { type = 'yesno', ⟦max⟧ = 1 }\n", "Only a number");
  check_mistakes("[variables]\nn = { type = 'number', ⟦for⟧ = ['a'] }\n", "Only a family");
  check_mistakes("[variables]\n⟦'{a}_{b}'⟧ = { type = 'number' }\n", "just one hole", Severity::warning);
  const std::string family = "[variables]\n'trust_{who}' = { type = 'number', for = ['oda'] }\n";
  check_mistakes(family + "[commands]\n'Do(x)' = 'set ⟦trust_{who}⟧ = 1'\n", "Nothing fills {who}");
  check_mistakes(family + "[commands]\n'Do(x)' = 'set ⟦trsut_{x}⟧ = 1'\n", "No name has the form");
  check_mistakes(family + "[commands]\n'Do(x)' = 'if ⟦trust_{x}⟧'\n", "needs a yes/no");
  check_mistakes(family + "[keys]\nK = '⟦trust_odda⟧ > 1'\n", "Did you mean trust_oda?");
  check_mistakes(family + "[keys]\n'Likes_{x}' = 'trust_{x} > 1'\nK = '⟦Likes_pim⟧'\n",
                 "no variable is named “trust_pim”");
}

TEST_CASE("a plain entry wins over a family, a closer family over a wider, and a range sets the start") {
  const Story story =
      story_of("",
               "[variables]\n'n_{x}' = { type = 'number', min = 2 }\n'n_big_{x}' = { type = 'number', max = -3 }\n"
               "n_a = { type = 'yesno' }\n[keys]\n'Twice_{x}' = '2 * n_{x}'\n'K_{x}' = 'K_x{x}'\n");
  const auto shown = [&](const char* key) { return story.shown_value(key, story.program.start.state).value_or("?"); };
  CHECK_EQ(
      shown("n_a") + shown("n_b") + shown("n_big_c") + shown("Twice_é") + shown("Twice_a") + shown("n_") + shown("K_a"),
      "no2-34???");
}
