#include <algorithm>

#include "core/ide/hover/hover.hpp"
#include "core/ide/odds/annotations.hpp"
#include "tests/core/support/stories.hpp"

namespace {

constexpr const char* game = R"toml(
[variables]
luck = { type = "number", start = -1 }
roll = { type = "number" }
[commands]
Roll = "set roll = D6"
)toml";

dlg::SolvedStory solved(const dlg::Script& script, const dlg::SolverLimits& limits = {}) {
  const auto index = std::make_shared<dlg::IndexedStory>(dlg::flow_of(script.snapshot()), dlg::WhatIf{});
  return {index, std::make_shared<dlg::StoryOdds>(*dlg::solve_story(index->story, {true, true, limits}))};
}

std::string first_weight_hover(const dlg::Script& script, const dlg::StoryView& story) {
  const auto offset = static_cast<dlg::Offset>(script.snapshot().text().find('%'));
  return dlg::hover_at(script, offset, dlg::MarkupKind::plain, story)->text;
}

std::string with_hints(std::string text) {
  const std::vector<dlg::InlayHint> hints = dlg::inlay_hints(dlg::Script(text).snapshot(), {0, dlg::length(text)});
  std::for_each(hints.rbegin(), hints.rend(),
                [&](const dlg::InlayHint& hint) { text.insert(hint.offset, hint.label); });
  return text;
}

}  // namespace

TEST_CASE("an estimate is shown with its margin") {
  const dlg::Script script("# A\n\n`Roll()`\n\n- `roll%` => [x](#END)\n- `%` b\n\n# B\n", game_config(game));
  const dlg::StoryView story{.solved = solved(script, {.states = 1, .runs = 1000})};
  CHECK(dlg::scene_lenses(script.snapshot(), *story.solved).at(1).title.find("% ± ") != std::string::npos);
  CHECK(first_weight_hover(script, story).starts_with("about "));
}

TEST_CASE("a surprise is told at its draw, and a what-if can remove it") {
  const dlg::Script script("- `luck%` a\n- `50%` b\n", game_config(game));
  const std::string text = first_weight_hover(script, {.solved = solved(script)});
  CHECK(text.starts_with("0% chance"));
  CHECK(text.find("⚠ A weight of this draw can be negative") != std::string::npos);
  CHECK(first_weight_hover(script, {{.settings = {{"game:luck", "150"}}}}).starts_with("75% chance"));
}

TEST_CASE("a hint shows odds that differ from what is written") {
  CHECK_EQ(with_hints("- `50%` a\n- `30%` b\n"), "- `50%`→ 62.5% a\n- `30%`→ 37.5% b\n");
  CHECK_EQ(with_hints("- `40%` a\n  - `%` b\n- `%` c\n"), "- `40%` a\n  - `%`→ 100% b\n- `%`→ 60% c\n");
  CHECK_EQ(with_hints("- `Luck%` a\n- `30%` b\n"), "- `Luck%` a\n- `30%` b\n");
}
