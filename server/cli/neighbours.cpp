#include "server/cli/neighbours.hpp"

#include <algorithm>
#include <system_error>

#include "core/syntax/grammar.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"
#include "core/world/paths.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/file_names.hpp"

namespace server {
namespace {

constexpr const char* advice =
    " Name the story's first script under [story] in dialogue-lsp.toml, or use --follow on it.";

std::string listed(const std::set<std::string>& names) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> first(names.begin(), names.end());
  first.resize(std::min(first.size(), most_named));
  return printable_list(first) +
         (names.size() > most_named ? " and " + dlg::format_count(names.size() - most_named) + " more" : "");
}

bool may_name_script(std::string_view text) {
  for (std::size_t at = text.find('.'); at != dlg::npos; at = text.find('.', at + 1)) {
    if (is_script_name(text.substr(at, script_suffix.size()))) {
      return true;
    }
  }
  return false;
}

void note_ways_out(const std::string& path, const dlg::Figures& figures) {
  const dlg::Story& story = figures.story();
  std::set<std::string> targets;
  for (const dlg::OddsWarning& warning : figures.warnings()) {
    if (warning.kind != "other-script") {
      continue;
    }
    const std::string_view target = story.places.step(*warning.step).node.value();
    if (const std::string_view file = dlg::split_target(target).file; story.follows || dlg::names_script(file)) {
      targets.insert(dlg::excerpt(story.follows ? target : file));
    }
  }
  if (!targets.empty()) {
    note_on_chances(path, story.follows
                              ? "They pass over the jumps that find no script or scene: " + listed(targets)
                              : "They pass over its jumps to " + listed(targets) + ". --follow takes such jumps.");
  }
}

}  // namespace

void note_on_chances(const std::string& path, const std::string& sentence) {
  complain(path + ": note on the chances: " + sentence);
}

void Neighbours::note_what_is_left_out(const std::string& path, const dlg::Figures& figures) {
  const dlg::Story& story = figures.story();
  if (!story.first || *story.first >= story.onward.scripts) {
    note_ways_in(path, story);
  }
  note_ways_out(path, figures);
}

void Neighbours::note_ways_in(const std::string& path, const dlg::Story& story) {
  for (const std::string& given : std::exchange(unsearched_, {})) {
    if (const Input named = Input::typed(given); named.is_folder()) {
      search_tree(named.uri);
    } else {
      search_file(named.uri);
    }
  }
  const Input input = Input::typed(path);
  if (path != "-") {
    search_around(input.uri, story.config);
  }
  std::set<std::string> counted;
  for (const dlg::StoryScript& script : std::span(story.places.scripts).first(story.onward.scripts)) {
    counted.insert(files_.world().files.identity(script.path));
  }
  std::set<std::string> sources;
  for (const std::string& script : counted) {
    for (const std::string& source : links_.sources(script)) {
      if (!counted.contains(source)) {
        sources.insert(input.path_of(lsp::Uri::of_key(source)));
      }
    }
  }
  if (!sources.empty()) {
    note_on_chances(path, "They leave out the runs that come from " + listed(sources) + ", so 0 may not mean never." +
                              (story.config.editor->start ? "" : advice));
  }
}

// A settings file marks the game's folder. Without one, the script may lie in a home folder, too large to walk.
void Neighbours::search_around(const lsp::Uri& script, const dlg::Config& config) {
  const std::string& settings = config.editor->path.empty() ? config.compiler->path : config.editor->path;
  if (!settings.empty()) {
    search_tree(*lsp::Uri::of_key(settings).parent());
  } else if (const lsp::Uri folder = *platform::real_place(script).parent(); searched_.insert(folder.key()).second) {
    for (const platform::FolderEntry& entry : list_folder(folder).entries) {
      search_file(folder.child(entry.name));
    }
  }
}

void Neighbours::search_tree(const lsp::Uri& folder) {
  // The closing slash tells it from a folder that was searched without those in it.
  if (searched_.insert(platform::real_place(folder).key() + "/").second) {
    for (const std::string& file : list_project_files(folder).files) {
      search_file(folder.child(file));
    }
  }
}

void Neighbours::search_file(const lsp::Uri& file) {
  if (!is_script_name(file.name()) || is_tool_litter(file.name())) {
    return;
  }
  const std::string path = platform::real_place(file).key();
  if (!searched_.insert(path).second) {
    return;
  }
  if (may_name_script(files_.world().files.read(path).value_or(""))) {
    links_.update(path, nullptr, files_.digest_of(path));
  }
}

}  // namespace server
