#include "server/cli/story_loader.hpp"

#include <stdexcept>

#include "core/story/scene_names.hpp"
#include "core/text/numbers.hpp"
#include "server/cli/check/report.hpp"
#include "server/files/file_names.hpp"

namespace server {
namespace {

std::vector<dlg::WhatIf::Setting> settings_in(const std::vector<std::string>& typed) {
  std::vector<dlg::WhatIf::Setting> settings;
  for (const std::string& setting : typed) {
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw dlg::WhatIfMistake("--set takes KEY=VALUE, such as coins=5, not “" + setting + "”.");
    }
    settings.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return settings;
}

}  // namespace

std::vector<dlg::ScriptId> scripts_to_show(const dlg::Story& story) {
  std::vector<dlg::ScriptId> shown;
  for (dlg::ScriptId id = 0; id < story.places.scripts.size(); ++id) {
    if (id < story.onward.scripts || (id == story.at_hand && story.is_stray(id))) {
      shown.push_back(id);
    }
  }
  return shown;
}

StoryLoader::StoryLoader(const StoryOptions& options) : input_(script_at(options.path)) {
  entry_ = {input_.uri.key(),
            {from_as_the_story_names_it(options.from), settings_in(options.settings), std::nullopt, options.player},
            options.follow ? dlg::Scope::following : dlg::Scope::story};
  at_hand_ = files_.model_of(input_, input_.text());
  check_settings(input_);
}

std::string StoryLoader::include_script(std::string_view file) {
  const lsp::Uri typed = Input::typed(std::string(file)).uri;
  const std::string settings = files_.config_of(entry_.path).editor->path;
  return entry_.others.emplace_back(file.empty() ? entry_.path
                                    : is_regular_file(typed)
                                        ? typed.key()
                                        : dlg::resolve_path(settings.empty() ? entry_.path : settings, file));
}

dlg::Story StoryLoader::load(const std::optional<dlg::WhatIf::Setting>& more) {
  dlg::Entry entry = entry_;
  if (more) {
    entry.what_if.settings.push_back(*more);
  }
  dlg::Story story = dlg::link(files_.world(), entry);
  check(story);
  return story;
}

void StoryLoader::check(const dlg::Story& story) {
  for (const std::string& path : story.places.unjoined) {
    refuse_unjoined(story, path);
  }
  for (const dlg::ScriptId id : scripts_to_show(story)) {
    if (const dlg::StoryScript& script = story.places.scripts[id]; checked_.insert(script.path).second) {
      check_settings(input_at(script.path));
      const std::vector<dlg::Diagnostic> diagnostics = files_.diagnostics_of(script.path, *script.model);
      has_errors_ |= complain_of_errors({name_of(script), script.model->text.text(), diagnostics});
    }
  }
}

std::string StoryLoader::name_of(const dlg::StoryScript& script) const { return input_at(script.path).path; }

Input StoryLoader::script_at(const std::string& path) {
  const Input given = Input::typed(path);
  return given.is_folder() ? script_of_folder(given) : given;
}

// A folder stands for its only script, or else for its story, or else for the one story that its scripts belong to.
Input StoryLoader::script_of_folder(const Input& folder) {
  std::vector<std::string> scripts = list_project_files(folder.uri).files;
  std::erase_if(scripts, [](const std::string& file) { return !is_script_name(file); });
  if (scripts.empty()) {
    throw std::invalid_argument(folder.path + " is a directory with no *" + std::string(script_suffix) +
                                " file in it.");
  }
  const lsp::Uri first = folder.uri.child(scripts[0]);
  if (scripts.size() == 1) {
    return {folder.path_of(first), first};
  }
  std::set<std::optional<std::string>> starts;
  for (const std::string& script : scripts) {
    starts.insert(files_.story_of(in_folder_.emplace_back(folder.uri.child(script).key())));
  }
  const Input any_script = folder.inside(std::string(script_suffix));
  const std::optional<std::string> start = starts.size() == 1 ? *starts.begin() : files_.story_of(any_script.uri.key());
  if (!start) {
    check_settings(any_script);
    throw std::invalid_argument(folder.path + " is a directory of " + dlg::format_count(scripts.size()) +
                                " scripts. Name the one to start at, such as " + folder.path_of(first) +
                                ", here or under [story] in dialogue-lsp.toml.");
  }
  return {folder.path_of(lsp::Uri::of_key(*start)), lsp::Uri::of_key(*start)};
}

// A shell completes a script's path from the current folder, and a story names it from its settings.
std::string StoryLoader::from_as_the_story_names_it(const std::string& from) const {
  const std::string_view file = dlg::script_in(from);
  const lsp::Uri typed = Input::typed(std::string(file)).uri;
  if (!is_regular_file(typed)) {
    return from;
  }
  const std::string settings = files_.config_of(input_.uri.key()).editor->path;
  const std::string named = typed.key();
  return files_.config_of(named).editor->path != settings
             ? from
             : dlg::relative_path(settings.empty() ? input_.uri.key() : settings, named) + from.substr(file.size());
}

Input StoryLoader::input_at(const std::string& path) const {
  const lsp::Uri uri = lsp::Uri::of_key(path);
  return uri == input_.uri ? input_ : Input{input_.path_of(uri), uri};
}

void StoryLoader::check_settings(const Input& script) {
  for (const auto& place : files_.settings().settings_for(script.uri).places) {
    if (const std::optional<FileText>& content = place->content; content && checked_.insert(place->uri.key()).second) {
      if (content->error) {
        throw std::runtime_error(UnreadablePath{script.path_of(place->uri), *content->error}.complaint());
      }
      has_errors_ |= complain_of_errors({script.path_of(place->uri), content->text, place->diagnostics});
    }
  }
}

void StoryLoader::refuse_unjoined(const dlg::Story& story, const std::string& path) const {
  const Input other = input_at(path);
  if (!story.follows || !is_regular_file(other.uri) || !files_.world().files.exists(path)) {
    return;
  }
  const auto game_file = [&](const std::string& key) {
    return key.empty() ? "no " + std::string(dlg::editor_settings_name) : input_at(key).path;
  };
  const std::string settings = files_.config_of(path).editor->path;
  if (settings == story.config.editor->path) {
    // It is of this game, so it was left out for what reading it now says.
    other.text();
  } else if (entry_.scope == dlg::Scope::following) {
    throw std::invalid_argument("--follow needs one description of the game, but " + input_.path + " has " +
                                game_file(story.config.editor->path) + " and " + other.path + " has " +
                                game_file(settings) + ". Keep one, in a folder above both scripts.");
  }
}

}  // namespace server
