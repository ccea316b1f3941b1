#include "server/cli/neighbours.hpp"

#include <algorithm>
#include <system_error>

#include "core/project/digest.hpp"
#include "core/project/paths.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/numbers.hpp"
#include "server/cli/inputs.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/file_names.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

constexpr const char* advice =
    " Name the story's first script under [story] in dialogue-lsp.toml, or use --follow on it.";

std::string listed(const std::set<std::string>& names) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> first(names.begin(), names.end());
  first.resize(std::min(first.size(), most_named));
  return printable_list(first) +
         (names.size() > most_named ? " and " + dlg::format_count(names.size() - most_named) + " more" : "");
}

void note_ways_out(const std::string& path, const dlg::Flow& flow, const dlg::StoryOdds& odds) {
  std::set<std::string> targets;
  for (const dlg::Surprise& surprise : odds.surprises) {
    if (surprise.kind != dlg::Surprise::Kind::other_script) {
      continue;
    }
    const std::string_view target = flow.steps[surprise.step].node.value();
    if (const std::string_view file = dlg::split_target(target).file; flow.is_joined() || dlg::names_script(file)) {
      targets.insert(dlg::excerpt(flow.is_joined() ? target : file));
    }
  }
  if (!targets.empty()) {
    note_on_chances(path, flow.is_joined()
                              ? "They pass over the jumps that find no script or scene: " + listed(targets)
                              : "They pass over its jumps to " + listed(targets) + ". --follow takes such jumps.");
  }
}

}  // namespace

void note_on_chances(const std::string& path, const std::string& sentence) {
  complain(path + ": note on the chances: " + sentence);
}

Neighbours::Neighbours(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (std::error_code error; fs::is_directory(path, error)) {
      search_tree(path);
    } else {
      search_file(path);
    }
  }
}

void Neighbours::note_what_is_left_out(const std::string& path, const dlg::Flow& flow, const dlg::StoryOdds& odds) {
  if (path != "-") {
    search_around(path, flow.snapshot.config);
  }
  std::set<fs::path> counted{real_path(path)};
  for (const dlg::NamedScript& script : flow.scripts) {
    counted.insert(real_path(lsp::Uri::of_key(script.path).file_path().value_or("")));
  }
  const Input input{path, file_uri(path)};
  std::set<std::string> sources;
  for (const fs::path& script : counted) {
    for (const fs::path& source : sources_[script]) {
      if (!counted.contains(source)) {
        sources.insert(input.path_of(file_uri(source)).string());
      }
    }
  }
  if (!sources.empty()) {
    note_on_chances(path, "They leave out the runs that come from " + listed(sources) + ", so 0 may not mean never." +
                              (flow.snapshot.config.editor->start ? "" : advice));
  }
  note_ways_out(path, flow, odds);
}

// A settings file marks the game's folder. Without one, the script may lie in a home folder, too large to walk.
void Neighbours::search_around(const std::string& path, const dlg::Config& config) {
  const std::string& settings = config.editor->path.empty() ? config.compiler->path : config.editor->path;
  if (const std::optional<std::string> file = lsp::Uri::of_key(settings).file_path()) {
    search_tree(fs::path(*file).parent_path());
  } else if (const fs::path folder = real_path(path).parent_path(); searched_.insert(folder).second) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      search_file(entry->path());
    }
  }
}

void Neighbours::search_tree(const fs::path& folder) {
  // The closing slash tells it from a folder that was searched without those in it.
  if (searched_.insert(real_path(folder) / "").second) {
    for (const fs::path& file : list_project_files(folder).files) {
      search_file(file);
    }
  }
}

void Neighbours::search_file(const fs::path& file) {
  const std::string name = file.filename().string();
  if (!is_script_name(name) || is_tool_litter(name) || !searched_.insert(real_path(file)).second) {
    return;
  }
  const lsp::Uri uri = file_uri(file);
  const std::optional<FileText> read = read_regular_file(uri);
  if (!read || read->error || read->refusal || read->text.find(script_suffix) == std::string::npos) {
    return;
  }
  for (const dlg::Digest::Link& link : dlg::digest_of(read->text, {}, dlg::Encoding::utf8).links) {
    const std::optional<std::string> target = lsp::Uri::of_key(dlg::resolve_path(uri.key(), link.file)).file_path();
    if (target && dlg::names_script(link.file) && link.anchor != dlg::end_anchor) {
      sources_[real_path(*target)].insert(real_path(file));
    }
  }
}

}  // namespace server
