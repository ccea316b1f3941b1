#pragma once

#include <optional>
#include <string>

#include "core/config/settings_editor.hpp"
#include "core/fix/fix.hpp"

namespace dlg {

// New entries on their way into a script's dialogue-lsp.toml.
class SettingsChange {
 public:
  // Nothing if the script has no such file, or it cannot be read.
  static std::optional<SettingsChange> of_existing_file(const FixContext& context);
  // Where the script has none, this makes one beside it if that is safe.
  static std::optional<SettingsChange> of_any_file(const FixContext& context);

  SettingsEditor editor;

  // Nothing if the file cannot take the entries.
  std::optional<FileChange> finish() const;

 private:
  SettingsChange(const FixContext& context, FileChange file);

  FileChange file_;
};

}  // namespace dlg
