#include <algorithm>

#include "core/game/call.hpp"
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
  check_command("set n += ⟦-1⟧", "-= 1");
  check_command("set n = pick(1, ⟦\"a\"⟧)");
  check_command("set ⟦x⟧ = 1", "only a variable");
  check_command("set n = D6 ⟦+⟧ 2", "two changes");
  check_command("⟦n⟧ += 1", "“set”");
  check_mistakes("[commands]\n⟦'Do(a, a)'⟧ = ''\nGo = ''\n⟦'Go(x)'⟧ = ''\n'rain (heavy)' = ''\n");
}

TEST_CASE("a faulty entry and those that use it are left out, and the rest count") {
  const auto reading = read_editor_settings(
      "", "[variables]\nn = { type = 'x' }\nf = { type = 'yesno' }\n[keys]\nA = 'n > 1'\nB = 'A'\nC = 'NOT f'\n");
  CHECK_EQ(reading.diagnostics.size(), 1);
  CHECK_FALSE(reading.settings->game->family_of("B"));
  CHECK(reading.settings->game->family_of("C") == Family::truth);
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
  for (const Mention& mention : config.editor->game->mentions) {
    ranges.push_back(mention.range);
  }
  CHECK_EQ(mark(config.editor->text, ranges), markup);
}

TEST_CASE("numbers saturate, and arguments must fit") {
  Story story = story_of(
      "", "[variables]\nn = { type = 'number', start = 9223372036854775806 }\n[commands]\n'Add(x)' = 'set n += x'\n");
  const auto bind = [&](std::vector<std::string_view> arguments) {
    return bind_call(story.game(), story.game().commands[0], arguments, story.texts);
  };
  const VariableChange change = std::get<Call>(bind({"5"})).changes[0];
  apply_change(story.game(), change, outcome(change, story.program.start.state, 0).value, story.program.start.state);
  CHECK_EQ(story.program.start.state[0], 9223372036854775807);
  CHECK_EQ(std::get<std::string>(bind({"lots"})), "x must be a whole number, and “lots” is not");
  CHECK_EQ(std::get<std::string>(bind({})), "it takes 1 argument, and is given none");
}

TEST_CASE("a habit from programming is answered with the rule's own spelling") {
  check_key("⟦!⟧f", "Write NOT in place of !");
  check_key("f ⟦&&⟧ n > 1", "Write AND");
  check_key("(n > 1 ⟦||⟧ f)", "Write OR");
  check_key("n ⟦=>⟧ 5", "Write >=");
  check_key("n ⟦<>⟧ 5", "Write !=");
  check_key("n != 5");
  check_command("set n = n ⟦-⟧ x", "“n -= x”");
  check_command("set n = p ⟦+⟧ 1", "a sum takes two changes");
  check_command("if f set n = 1 ⟦else⟧ set n = 2", "no “else”");
  check_command("set n = ⟦2d6⟧", "“set roll = d6, roll += d6”");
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
