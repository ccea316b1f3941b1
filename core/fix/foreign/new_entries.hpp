#pragma once

// The variables, keys and commands that converted notations need, under names that nothing else has.

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/fix/fix.hpp"
#include "core/fix/foreign/variable_types.hpp"
#include "core/fix/writing/settings_change.hpp"
#include "core/foreign/notation.hpp"

namespace dlg {

class NewEntries {
 public:
  // A new variable takes its type from what any of these paragraphs' tags use it with.
  NewEntries(const FixContext& context, std::span<const ForeignParagraph> paragraphs);

  bool is_free(const std::string& name) const { return !taken_.contains(name) && !types_.contains(name); }
  // For a command: the name, or else the first with a number after it, that is free with and without "Can" before it.
  std::string free_name(const std::string& name) const;

  void add_flag(const std::string& name);
  void add_key(const std::string& name, const std::string& test);
  void add_command(const std::string& name, const std::string& rule);
  // Those that the rule names and that nothing describes yet.
  void add_variables_of(const CommandSyntax& rule);

  // The keys and commands that the script now asks its game for, as it writes them.
  const std::vector<std::string>& needs() const { return needs_; }
  // Adds the change to dialogue-lsp.toml, if there is any. False if that file cannot take the entries.
  bool write(Fix& fix) const;

 private:
  void note_need(const std::string& name, const char* mark);

  const Game& game_;
  VariableTypes types_;
  std::set<std::string> taken_;
  std::set<std::string> added_variables_;
  // Nothing where no dialogue-lsp.toml can be written.
  std::optional<SettingsChange> change_;
  std::vector<std::string> needs_;
};

}  // namespace dlg
