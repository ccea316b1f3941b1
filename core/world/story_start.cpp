#include "core/world/story_start.hpp"

#include "core/world/misspelt_paths.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// Whether these are the settings nearest to the script. A story has one game, so it holds no other script.
bool describes(const EditorSettings& settings, const std::string& script, const Files& files) {
  for (const std::string& place : places_above(script, editor_settings_name)) {
    if (place == settings.path || files.exists(place)) {
      return place == settings.path;
    }
  }
  return false;
}

std::optional<std::string> fault_of(const StoryStart& start, const EditorSettings& settings, const Files& files) {
  const std::string file = in_quotes(start.file);
  const std::optional<std::string> path = start_path(settings);
  if (!path) {
    return file + " is not a script. Write the path from this file to one whose name ends in " +
           std::string(script_suffix) + ", with no scene after it.";
  }
  if (files.can_look(*path) && !files.exists(*path)) {
    const std::optional<MeantPath> meant = script_meant_by(files, settings.path, start.file);
    return "There is no script at " + file + ". " +
           (meant ? meant->advice : "Write its path from this file's folder, with / between folders.");
  }
  if (!describes(settings, *path, files)) {
    return file + " does not take its settings from this file. Name the start in the " +
           std::string(editor_settings_name) + " that is nearest to it, in its folder or one above.";
  }
  if (files.can_look(*path) && !files.read(*path)) {
    return file + " cannot be read as a script, so the story has no start. Check that file first.";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> start_path(const EditorSettings& settings) {
  const bool is_named = settings.start && names_script(settings.start->file);
  return is_named ? std::optional(resolve_path(settings.path, settings.start->file)) : std::nullopt;
}

std::optional<std::string> story_start(const Config& config, std::string_view path) {
  return config.standing == Standing::sound && has_script_suffix(path) ? start_path(*config.editor) : std::nullopt;
}

std::optional<Diagnostic> mistake_in_start(const EditorSettings& settings, const Files& files) {
  const std::optional<std::string> fault = settings.start ? fault_of(*settings.start, settings, files) : std::nullopt;
  return fault ? std::optional(Diagnostic(Rule::invalid_config, settings.start->range, {*fault})) : std::nullopt;
}

}  // namespace dlg
