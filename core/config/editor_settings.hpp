#pragma once

// dialogue-lsp.toml, the file that is ours alone. What users have written in it must open in every later release.

#include <map>

#include "core/config/compiler_settings.hpp"
#include "core/config/questions.hpp"

namespace dlg {

constexpr std::string_view editor_settings_name = "dialogue-lsp.toml";

struct Game;

// The story's first script, which only a game that takes the jumps between scripts names.
struct StoryStart {
  // A path from the settings file, and where it is written there, with its quotes.
  std::string file;
  Range range;
};

struct EditorSettings {
  // As in CompilerSettings.
  std::string path;
  std::string text;

  // Nothing for a lint that is off.
  std::map<Rule, std::optional<Severity>> lints;
  // Never null.
  std::shared_ptr<const Game> game;
  std::optional<StoryStart> start;
  Players players;
  std::vector<Expectation> expectations;
};

std::shared_ptr<const EditorSettings> default_editor_settings();
SettingsReading<EditorSettings> read_editor_settings(std::string path, std::string text);

}  // namespace dlg
