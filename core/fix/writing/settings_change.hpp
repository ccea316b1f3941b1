#pragma once

#include <optional>
#include <string>

#include "core/config/settings_editor.hpp"
#include "core/fix/fix.hpp"

namespace dlg {

// A change, without edits yet, to the settings file at `path`. If that is empty, it creates one of this name beside the
// script. Nothing if the file cannot be read, or cannot safely be created.
std::optional<FileChange> settings_file(const FixContext& context, const std::string& path, std::string_view name);

// New entries on their way into a script's dialogue-lsp.toml.
class SettingsChange {
 public:
  // Nothing where `settings_file` gives nothing.
  static std::optional<SettingsChange> begin(const FixContext& context);

  SettingsEditor editor;

  const std::string& path() const { return file_.file.path; }

  // Nothing if the file cannot take the entries.
  std::optional<FileChange> finish() const;

 private:
  SettingsChange(const FixContext& context, FileChange file);

  FileChange file_;
};

}  // namespace dlg
