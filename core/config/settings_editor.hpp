#pragma once

// Adds entries to a dialogue-lsp.toml by insertions alone, so that all that is written there stays.

#include <array>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/game/game.hpp"

namespace dlg {

class SettingsEditor {
 public:
  // An empty text starts a new file. `ending` serves where the text has no line ending of its own.
  explicit SettingsEditor(std::string text, std::string_view ending = "\n");

  // The wanted name, or else that name with a number after it, which no entry has and which this editor has not given
  // out before. Variables and keys share their names.
  std::string claim_key_name(std::string_view wanted);
  std::string claim_command_name(std::string_view wanted);
  // Keeps a name that only scripts use from being claimed.
  void reserve_key_name(std::string_view name) { key_names_.emplace(name); }
  void reserve_command_name(std::string_view name) { command_names_.emplace(name); }

  // Of the variable's start, a text's is given as it is, and any other as a rule would write it.
  void add_variable(std::string_view name, VariableType type, std::optional<std::string_view> start = {},
                    std::span<const std::string> choices = {});
  void add_key(std::string_view name, std::string_view test);
  void add_command(std::string_view name, std::string_view rule, std::span<const std::string> parameters = {},
                   std::string_view doc = "");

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
  std::set<std::string, std::less<>> key_names_;
  std::set<std::string, std::less<>> command_names_;
  // Variables, keys and commands.
  std::array<std::vector<Entry>, 3> entries_;
};

// A text as it stands between double quotes, with them, and as a key, which has them only if it must.
std::string toml_escaped(std::string_view text);
std::string toml_string(std::string_view text);
std::string toml_key(std::string_view name);

}  // namespace dlg
