#pragma once

// Writing into the settings files, in the way that they are already written.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/config/compiler_settings.hpp"
#include "core/game/game.hpp"

namespace dlg {

// Adds entries to a dialogue-lsp.toml by insertions alone, so that all that is written there stays.
class SettingsEditor {
 public:
  // An empty text starts a new file. `ending` serves where the text has no line ending of its own.
  explicit SettingsEditor(std::string text, std::string_view ending = "\n");

  // `start` is a value as TOML writes it.
  void add_variable(std::string_view name, VariableType type, std::string_view start = {});
  void add_key(std::string_view name, std::string_view test);
  void add_command(std::string_view name, std::string_view rule, std::span<const std::string> parameters = {});
  void add_start(std::string_view file);

  // In order, and all at once on the text. Nothing unless each new entry would read back sound, which a syntax error,
  // a taken name or a mistake in a rule prevents.
  std::optional<std::vector<TextEdit>> edits() const;

 private:
  struct Entry {
    std::string name;
    std::string line;
  };

  std::vector<TextEdit> insertions() const;
  bool reads_back(std::span<const TextEdit> edits) const;

  std::string text_;
  std::string ending_;
  // Variables, keys, commands and the story.
  std::array<std::vector<Entry>, 4> entries_;
};

// Has a dialogue.toml keep that kind of Markdown as speech. Nothing unless the file would then be free of mistakes.
std::optional<TextEdit> edit_to_keep(const std::string& text, Unmodeled kind);

// Adds a speaker at the end of a dialogue.toml, which may be empty. Nothing unless that reads back with no new mistake.
std::optional<TextEdit> edit_to_cast(const std::string& text, std::string_view name, std::string_view ending);

// A text as it stands between double quotes, with them, and as a key, which has them only if it must.
std::string toml_escaped(std::string_view text);
std::string toml_string(std::string_view text);
std::string toml_key(std::string_view name);

}  // namespace dlg
