#include "server/files/script_loader.hpp"

#include "core/check/script.hpp"
#include "core/project/paths.hpp"
#include "core/project/story_start.hpp"
#include "server/files/settings_cache.hpp"

namespace server {
namespace {

std::string real_key(const std::string& path) {
  const std::optional<std::string> file = lsp::Uri::of_key(path).file_path();
  return file ? file_uri(real_path(*file)).key() : path;
}

std::optional<dlg::Snapshot> read_script(const dlg::Project& project, const std::string& path,
                                         const dlg::Config& config) {
  const std::optional<std::string> text = project.read(path);
  return text ? std::optional(dlg::Script(*text, config).snapshot()) : std::nullopt;
}

}  // namespace

std::optional<dlg::Snapshot> load_with_settings(const dlg::Project& project, const std::string& path) {
  if (project.open.contains(path) || project.indexed->contains(path)) {
    return project.load(path);
  }
  return read_script(project, path, SettingsCache().settings_for(lsp::Uri::of_key(path)).config);
}

std::string name_in_story(const dlg::EditorSettings& settings, const std::string& path) {
  return dlg::relative_path(real_key(settings.path), real_key(path));
}

dlg::ScriptFinder story_finder(const dlg::Project& project, std::shared_ptr<const dlg::EditorSettings> settings) {
  return [&project, settings = std::move(settings),
          on_disk = SettingsCache()](const std::string& path) mutable -> std::optional<dlg::NamedScript> {
    if (!dlg::describes(*settings, path, project)) {
      return std::nullopt;
    }
    // The index and the disk may both be behind the editor's text of the settings.
    const std::optional<dlg::Snapshot> script =
        project.open.contains(path)
            ? project.load(path)
            : read_script(project, path, {on_disk.settings_for(lsp::Uri::of_key(path)).config.compiler, settings});
    return script ? std::optional(dlg::NamedScript{name_in_story(*settings, path), path, *script}) : std::nullopt;
  };
}

}  // namespace server
