#pragma once

#include <string>

#include "core/odds/story.hpp"
#include "tests/core/support/marked.hpp"

// With a dialogue-lsp.toml that has no mistake.
inline dlg::Config game_config(std::string toml) {
  const auto reading = dlg::read_editor_settings("dialogue-lsp.toml", std::move(toml));
  REQUIRE_EQ(reading.diagnostics.empty() ? "" : reading.diagnostics[0].message(), "");
  return {.editor = reading.settings};
}

inline dlg::Story story_of(std::string_view script, std::string toml = "", const dlg::WhatIf& what_if = {}) {
  return {dlg::flow_of(dlg::Script(script, game_config(std::move(toml))).snapshot()), what_if};
}

// Describes what random_story() uses, all but Wet.
constexpr const char* random_story_game = R"toml(
[variables]
roll = { type = "number" }
Luck = { type = "percent", start = 3 }
[keys]
Gold = "Luck"
High = "roll >= 3"
Rich = "Luck > 1 AND available(rain)"
[commands]
Roll = "set roll = D4"
"Pay(amount)" = "if Luck >= amount set Luck -= amount"
rain = "once set Luck += R2"
)toml";
