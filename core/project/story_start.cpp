#include "core/project/story_start.hpp"

#include "core/project/paths.hpp"

namespace dlg {
namespace {

std::optional<std::string> fault_of(const StoryStart& start, const EditorSettings& settings, const Project& project) {
  const std::string file = in_quotes(start.file);
  const std::optional<std::string> path = start_path(settings);
  if (!path) {
    return file + " is not a script. Write the path from this file to one whose name ends in " +
           std::string(script_suffix) + ", with no scene after it.";
  }
  if (project.can_look(*path) && !project.exists(*path)) {
    return "There is no script at " + file + ". Write its path from this file's folder, with / between folders.";
  }
  if (!describes(settings, *path, project)) {
    return file + " does not take its settings from this file. Name the start in the " +
           std::string(editor_settings_name) + " that is nearest to it, in its folder or one above.";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> start_path(const EditorSettings& settings) {
  const bool is_named = settings.start && names_script(settings.start->file);
  return is_named ? std::optional(resolve_path(settings.path, settings.start->file)) : std::nullopt;
}

bool describes(const EditorSettings& settings, const std::string& script, const Project& project) {
  for (const std::string& place : places_above(script, editor_settings_name)) {
    if (place == settings.path || project.exists(place)) {
      return place == settings.path;
    }
  }
  return false;
}

std::optional<Diagnostic> mistake_in_start(const EditorSettings& settings, const Project& project) {
  const std::optional<std::string> fault = settings.start ? fault_of(*settings.start, settings, project) : std::nullopt;
  return fault ? std::optional(Diagnostic(Rule::invalid_config, settings.start->range, {*fault})) : std::nullopt;
}

}  // namespace dlg
