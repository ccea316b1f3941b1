#pragma once

#include <optional>
#include <string>

#include "core/check/script.hpp"
#include "core/project/project.hpp"
#include "server/files/settings_cache.hpp"

namespace server {

// As Project::load(), but a script that the project does not know gets the settings around it on the disk.
inline std::optional<dlg::Snapshot> load_with_settings(const dlg::Project& project, const std::string& path) {
  if (project.open.contains(path) || project.indexed->contains(path)) {
    return project.load(path);
  }
  const std::optional<std::string> text = project.read(path);
  if (!text) {
    return std::nullopt;
  }
  return dlg::Script(*text, SettingsCache().settings_for(lsp::Uri::of_key(path)).config).snapshot();
}

}  // namespace server
