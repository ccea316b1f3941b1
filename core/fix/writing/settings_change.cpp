#include "core/fix/writing/settings_change.hpp"

#include <utility>
#include <vector>

#include "core/fix/writing/margins.hpp"
#include "core/project/paths.hpp"

namespace dlg {

SettingsChange::SettingsChange(const FixContext& context, FileChange file)
    : editor(file.file.text(), line_ending(context.snapshot)), file_(std::move(file)) {}

std::optional<SettingsChange> SettingsChange::of_existing_file(const FixContext& context) {
  const std::string& path = context.snapshot.config.editor->path;
  // The configuration keeps the last text that made sense, which may not be the file's.
  const std::optional<std::string> text = path.empty() ? std::nullopt : context.project.read(path);
  return text ? std::optional(SettingsChange(context, {.file = {path, *text}})) : std::nullopt;
}

std::optional<SettingsChange> SettingsChange::of_any_file(const FixContext& context) {
  if (!context.snapshot.config.editor->path.empty()) {
    return of_existing_file(context);
  }
  const std::string beside = resolve_path(context.path, editor_settings_name);
  // One that exists but has never been readable must be neither overwritten nor hidden.
  for (std::string path = beside, below; path != below;
       path = resolve_path(below, "../" + std::string(editor_settings_name))) {
    if (path.find('/') == std::string::npos || context.project.exists(path)) {
      return std::nullopt;
    }
    below = path;
  }
  return SettingsChange(context, {.file = {beside, ""}, .creates = true});
}

std::optional<FileChange> SettingsChange::finish() const {
  std::optional<std::vector<TextEdit>> edits = editor.edits();
  return edits ? std::optional(FileChange{file_.file, std::move(*edits), file_.creates}) : std::nullopt;
}

}  // namespace dlg
