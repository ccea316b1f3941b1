#pragma once

// The script that a dialogue-lsp.toml names as the first of its story.

#include <optional>
#include <string>

#include "core/project/project.hpp"

namespace dlg {

// Nothing unless the settings name a script.
std::optional<std::string> start_path(const EditorSettings& settings);

// Whether these are the settings nearest to the script. A story has one game, so it holds no other script.
bool describes(const EditorSettings& settings, const std::string& script, const Project& project);

// At its place in the settings file.
std::optional<Diagnostic> mistake_in_start(const EditorSettings& settings, const Project& project);

}  // namespace dlg
