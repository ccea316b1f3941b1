#pragma once

#include <optional>
#include <string>

#include "core/project/project.hpp"
#include "core/studio/whole_story.hpp"

namespace server {

// As Project::load(), but a script that the project does not know gets the settings around it on the disk.
std::optional<dlg::Snapshot> load_with_settings(const dlg::Project& project, const std::string& path);

// A script's name in a story: its path from the story's settings file.
std::string name_in_story(const dlg::EditorSettings& settings, const std::string& path);

// Finds the scripts that these settings describe. The project must outlive it.
dlg::ScriptFinder story_finder(const dlg::Project& project, std::shared_ptr<const dlg::EditorSettings> settings);

}  // namespace server
