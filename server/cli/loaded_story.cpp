#include "server/cli/loaded_story.hpp"

#include <filesystem>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include "core/project/background_lints.hpp"
#include "core/project/paths.hpp"
#include "core/project/story_start.hpp"
#include "core/studio/whole_story.hpp"
#include "core/syntax/anchor.hpp"
#include "core/text/numbers.hpp"
#include "server/cli/check/report.hpp"
#include "server/files/disk_project.hpp"
#include "server/files/file_names.hpp"
#include "server/files/settings_cache.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_read(const fs::path& path, const std::string& reason) {
  throw std::runtime_error("cannot read " + path.string() + ": " + reason);
}

dlg::WhatIf what_if_of(const StoryOptions& options) {
  dlg::WhatIf what_if{options.from};
  for (const std::string& setting : options.settings) {
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw dlg::WhatIfMistake("--set takes KEY=VALUE, such as coins=5, not “" + setting + "”.");
    }
    what_if.settings.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return what_if;
}

// A folder stands for its script, if it has just one.
Input script_at(const std::string& path) {
  std::error_code error;
  if (path == "-" || !fs::is_directory(path, error)) {
    return {path, file_uri(path)};
  }
  std::vector<fs::path> scripts = list_project_files(path).files;
  std::erase_if(scripts, [](const fs::path& file) { return !is_script_name(file.filename().string()); });
  if (scripts.empty()) {
    throw std::invalid_argument(path + " is a directory with no *" + std::string(script_suffix) + " file in it.");
  }
  const fs::path first = scripts[0].lexically_normal();
  if (scripts.size() > 1) {
    throw std::invalid_argument(path + " is a directory of " + dlg::format_count(scripts.size()) +
                                " scripts. Name the one to start at, such as " + first.string() + ".");
  }
  return {first, file_uri(first)};
}

std::string game_file_of(const Input& input, const dlg::Snapshot& script) {
  const std::string& key = script.config.editor->path;
  return key.empty() ? "no " + std::string(dlg::editor_settings_name) : input.path_of(lsp::Uri::of_key(key)).string();
}

enum class Scope { script, from_script, from_start };

// Reads each file once.
class StoryReader {
 public:
  explicit StoryReader(const Input& first) : input_(first), first_(read(first)) {}

  dlg::Flow flow(Scope scope, const dlg::WhatIf& what_if) {
    switch (scope) {
      case Scope::from_script:
        return dlg::joined_flow(first_, [this](const std::string& path) { return find_or_refuse(path); });
      case Scope::from_start:
        return dlg::flow_around(first_, what_if, [this](const std::string& path) { return find_in_game(path); }).flow;
      case Scope::script:
        break;
    }
    return dlg::flow_of(first_.snapshot);
  }

  int status() const { return has_errors_ ? exit_errors_found : exit_success; }

 private:
  std::optional<dlg::NamedScript> find_in_game(const std::string& path) {
    const bool is_of_game = dlg::describes(*first_.snapshot.config.editor, path, disk_project(dlg::Encoding::utf8));
    return is_of_game ? find_or_refuse(path) : std::nullopt;
  }

  std::optional<dlg::NamedScript> find_or_refuse(const std::string& path) {
    const lsp::Uri uri = lsp::Uri::of_key(path);
    if (!is_regular_file(uri)) {
      return std::nullopt;
    }
    const dlg::NamedScript& script = read({input_.path_of(uri), uri});
    if (script.snapshot.config.editor != first_.snapshot.config.editor) {
      throw std::invalid_argument("--follow needs one description of the game, but " + first_.name + " has " +
                                  game_file_of(input_, first_.snapshot) + " and " + script.name + " has " +
                                  game_file_of(input_, script.snapshot) +
                                  ". Keep one, in a folder above both scripts.");
    }
    return script;
  }

  const dlg::NamedScript& read(const Input& input) {
    const fs::path real = real_path(input.path);
    if (const auto known = scripts_.find(real); known != scripts_.end()) {
      return known->second;
    }
    const FileText file = input.read();
    if (file.error || file.refusal) {
      fail_to_read(input.path, file.refusal ? file.refusal->message() : file.error.message());
    }
    const dlg::Script script(file.text, config_for(input));
    const std::vector<dlg::Diagnostic> diagnostics =
        dlg::all_diagnostics(disk_project(dlg::Encoding::utf16), input.uri.key(), script, {});
    has_errors_ |= complain_of_errors({input.path.string(), file.text, diagnostics});
    return scripts_.emplace(real, dlg::NamedScript{input.path.string(), input.uri.key(), script.snapshot()})
        .first->second;
  }

  dlg::Config config_for(const Input& input) {
    const ScriptSettings settings = cache_.settings_for(input.uri);
    for (const auto& place : settings.places) {
      if (const std::optional<FileText>& content = place->content; content && checked_.insert(place->uri).second) {
        if (content->error) {
          fail_to_read(input.path_of(place->uri), content->error.message());
        }
        has_errors_ |= complain_of_errors({input.path_of(place->uri).string(), content->text, place->diagnostics});
      }
    }
    return settings.config;
  }

  SettingsCache cache_;
  std::set<lsp::Uri> checked_;
  std::map<fs::path, dlg::NamedScript> scripts_;
  bool has_errors_ = false;
  const Input& input_;
  const dlg::NamedScript& first_;
};

LoadedStory load(const StoryOptions& options, Scope scope) {
  dlg::WhatIf what_if = what_if_of(options);
  const Input input = script_at(options.path);
  StoryReader reader(input);
  dlg::Flow flow = reader.flow(scope, what_if);
  // A scene may be named by its title.
  if (const std::string anchor = dlg::anchor_of(what_if.anchor());
      !flow.find_scene(what_if.anchor()) && flow.find_scene(anchor)) {
    what_if.from = anchor;
  }
  return {input, dlg::Story(std::move(flow), what_if), what_if, reader.status()};
}

}  // namespace

LoadedStory load_story(const StoryOptions& options) {
  return load(options, options.follow ? Scope::from_script : Scope::from_start);
}

LoadedStory load_script(const StoryOptions& options) { return load(options, Scope::script); }

}  // namespace server
