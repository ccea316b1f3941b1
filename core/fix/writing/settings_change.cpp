#include "core/fix/writing/settings_change.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/fix/writing/margins.hpp"
#include "core/world/paths.hpp"

namespace dlg {

std::optional<FileChange> settings_file(const FixContext& context, const std::string& path, std::string_view name) {
  if (!path.empty()) {
    // The configuration keeps the last text that made sense, which may not be the file's.
    const std::optional<std::string> text = context.world.files.read(path);
    return text ? std::optional(FileChange{.file = {path, *text}}) : std::nullopt;
  }
  const std::vector<std::string> places = places_above(context.path, name);
  // One that exists but has never been readable must be neither overwritten nor hidden.
  if (places.back().find('/') == std::string::npos || std::ranges::any_of(places, context.world.files.exists)) {
    return std::nullopt;
  }
  return FileChange{.file = {places.front(), ""}, .creates = true};
}

SettingsChange::SettingsChange(const FixContext& context, FileChange file)
    : editor(file.file.text(), line_ending(context.snapshot)), file_(std::move(file)) {}

std::optional<SettingsChange> SettingsChange::begin(const FixContext& context) {
  std::optional<FileChange> file = settings_file(context, context.snapshot.config.editor->path, editor_settings_name);
  return file ? std::optional(SettingsChange(context, std::move(*file))) : std::nullopt;
}

std::optional<FileChange> SettingsChange::finish() const {
  std::optional<std::vector<TextEdit>> edits = editor.edits();
  return edits ? std::optional(FileChange{file_.file, std::move(*edits), file_.creates}) : std::nullopt;
}

}  // namespace dlg
