#include <algorithm>

#include "core/ide/hover/hover.hpp"
#include "core/ide/odds/annotations.hpp"
#include "tests/core/support/hover.hpp"
#include "tests/core/support/stories.hpp"

namespace {

constexpr const char* game = R"toml(
[variables]
luck = { type = "number", start = -1 }
roll = { type = "number" }
[keys]
High = "roll >= 5"
Four = "roll = 4"
[commands]
Roll = "set roll = D6"
)toml";

dlg::StoryView solved(const dlg::Script& script, const dlg::SolverLimits& limits = {}) {
  dlg::World world;
  world.open.emplace(first_path, script.snapshot());
  return {.figures = figures_of(dlg::link(world, {first_path}), limits)};
}

std::string first_weight_hover(const dlg::Script& script, const dlg::StoryView& story) {
  const auto offset = static_cast<dlg::Offset>(script.snapshot().text().find('%'));
  return dlg::hover_at(script.snapshot(), offset, dlg::MarkupKind::plain, story)->text;
}

std::string hover_on(const std::string& text, std::string_view part) {
  const dlg::Script script(text, game_config(game));
  const std::string path = "/a.dialogue.md";
  dlg::World world;
  world.open.emplace(path, script.snapshot());
  const auto offset = static_cast<dlg::Offset>(text.find(part));
  return dlg::project_hover_at({world, path}, offset, dlg::MarkupKind::plain, solved(script))->text;
}

std::string with_hints(std::string text) {
  const std::vector<dlg::InlayHint> hints = dlg::inlay_hints(dlg::Script(text).snapshot(), {0, dlg::length(text)});
  std::for_each(hints.rbegin(), hints.rend(),
                [&](const dlg::InlayHint& hint) { text.insert(hint.offset, hint.label); });
  return text;
}

}  // namespace

TEST_CASE("an estimate is shown with its interval") {
  const dlg::Script script("# A\n\n`Roll()`\n\n- `roll%` => [x](#END)\n- `%` b\n\n# B\n", game_config(game));
  const dlg::StoryView story = solved(script, {.states = 1, .runs = 1000, .only = dlg::Method::whole});
  check_has(dlg::scene_lenses(script.snapshot(), story).at(1).title, {"reached in about ", "% (", "% to "});
  CHECK(first_weight_hover(script, story).starts_with("about "));
}

TEST_CASE("only a chance that rests on a guess is marked, and only the guesses before it are named") {
  const std::string text = "# A\n\n`Wet?` => [x](#c)\n\n# B\n\n# C\n\n`Late?` a\n";
  const dlg::Script script(text, game_config(game));
  const std::vector<dlg::SceneLens> lenses = dlg::scene_lenses(script.snapshot(), solved(script));
  CHECK_EQ(lenses.at(0).title, "reached in 100% of runs");
  CHECK_EQ(lenses.at(1).title, "reached in ≈50% of runs");
  CHECK_EQ(lenses.at(2).title, "reached in 100% of runs · ends here 100%");
  CHECK_EQ(hover_on(text, "A"), "This scene is reached in 100% of runs.");
  check_has(hover_on(text, "B"), {"≈50%", "does not describe `Wet`."});
  CHECK_EQ(hover_on(text, "Late"),
           "≈50% chance that `Late` is true. That is a guess, since `dialogue-lsp.toml` does not describe it.\n\n"
           "Used once in this script.");
}

TEST_CASE("a condition's hover says each thing once, and explains the chance of a later branch") {
  const std::string text = "`Roll()`\n\n> `if` `High?`\n>\n> a\n>\n> `elseif` `Four?`\n>\n> b\n\n`Wet?` c\n";
  CHECK_EQ(hover_on(text, "High"),
           "33.3% chance that `High` is true when a run first asks here.\n\n"
           "It is yes when `roll` is at least 5. It starts as no.\n\nUsed once in this script.");
  check_has(hover_on(text, "Four"), {"25% chance that `Four`", "Of all that come to the block, 16.7% take this one."});
}

TEST_CASE("the starting values get a column only where they differ from the first arrival") {
  const auto has_column = [](const std::string& text) {
    const dlg::Script script(text, game_config(game));
    return first_weight_hover(script, solved(script)).find("| Starting values") != std::string::npos;
  };
  CHECK(has_column("`Roll()`\n\n- `roll%` a\n- `%` b\n"));
  CHECK_FALSE(has_column("- `roll%` a\n- `%` b\n\n`Roll()`\n"));
}

TEST_CASE("a surprise is told at its draw, and a what-if can remove it") {
  const dlg::Script script("- `luck%` a\n- `50%` b\n", game_config(game));
  const std::string text = first_weight_hover(script, solved(script));
  CHECK(text.starts_with("0% chance"));
  CHECK(text.find("⚠ A weight of this draw can be negative") != std::string::npos);
  CHECK(first_weight_hover(script, {{.settings = {{"game:luck", "150"}}}}).starts_with("75% chance"));
}

TEST_CASE("a hint shows odds that differ from what is written") {
  CHECK_EQ(with_hints("- `50%` a\n- `30%` b\n"), "- `50%`→ 62.5% a\n- `30%`→ 37.5% b\n");
  CHECK_EQ(with_hints("- `40%` a\n  - `%` b\n- `%` c\n"), "- `40%` a\n  - `%`→ 100% b\n- `%`→ 60% c\n");
  CHECK_EQ(with_hints("- `Luck%` a\n- `30%` b\n"), "- `Luck%` a\n- `30%` b\n");
}

TEST_CASE("a hint and a headline give the odds that apply, or else name their case") {
  const dlg::Script script("- `High?` `60%` a\n- `20%` b\n- `5%` c\n", game_config(game));
  const std::vector<dlg::InlayHint> hints =
      dlg::inlay_hints(script.snapshot(), {0, script.snapshot().size()}, {}, [&] { return solved(script); });
  REQUIRE_EQ(hints.size(), 3);
  CHECK_EQ(hints[1].label, "→ 80%");
  CHECK(first_weight_hover(script, solved(script)).starts_with("0% chance"));
  CHECK_EQ(with_hints("- `Wet?` `50%` a\n- `30%` b\n"), "- `Wet?` `50%`→ 62.5% if Wet a\n- `30%`→ 37.5% if Wet b\n");
}
