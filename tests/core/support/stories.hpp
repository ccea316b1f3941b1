#pragma once

// Games whose files are in memory, under /game.

#include <map>
#include <string>

#include "core/analysis/figures.hpp"
#include "tests/core/support/marked.hpp"

// By name.
using Scripts = std::map<std::string, std::string>;

inline std::string game_path(const std::string& name) { return "/game/" + name; }
inline const std::string first_name = "a.dialogue.md";
inline const std::string first_path = game_path(first_name);
// The part of the settings that makes one story of all that the first script leads to.
inline const std::string named_start = "[story]\nstart = 'a.dialogue.md'\n";

// With a dialogue-lsp.toml that has no mistake.
dlg::Config game_config(std::string toml);
// All are indexed, and none is open.
dlg::World world_of(const Scripts& scripts, std::string toml = "");
dlg::World world_of(std::string_view first_script, std::string toml = "");

// With the first script at hand.
dlg::Story story_of(const Scripts& scripts, std::string toml = "", const dlg::WhatIf& what_if = {});
dlg::Story story_of(std::string_view script, std::string toml = "", const dlg::WhatIf& what_if = {});

// With the extremes and the details.
dlg::Figures figures_of(dlg::Story story, const dlg::SolverLimits& limits = {});
// The kinds of its warnings, each with a space after it.
std::string warnings_of(const dlg::Figures& figures);

// The background lints of the script at that path.
std::vector<dlg::Diagnostic> background_lints(const dlg::World& world, const std::string& path = first_path);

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
