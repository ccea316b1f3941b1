#pragma once

// The script that a dialogue-lsp.toml names as the first of its story.

#include <optional>
#include <string>

#include "core/world/world.hpp"

namespace dlg {

// The first script of the story that the script at `path` belongs to, whether or not anything leads there. Nothing
// where no start is named, and for a draft that no jump could name.
std::optional<std::string> story_start(const Config& config, std::string_view path);

// Nothing unless the settings name a script.
std::optional<std::string> start_path(const EditorSettings& settings);

// At its place in the settings file.
std::optional<Diagnostic> mistake_in_start(const EditorSettings& settings, const Files& files);

}  // namespace dlg
