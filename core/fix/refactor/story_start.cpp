#include "core/fix/refactor/story_start.hpp"

#include <set>

#include "core/fix/writing/settings_change.hpp"
#include "core/syntax/grammar.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// With a script of another game left out, and all beyond it.
std::set<std::string> scripts_onward(const FixContext& context) {
  const std::string& settings = context.snapshot.config.editor->path;
  std::set<std::string> found{context.path};
  for (std::vector<std::string> ahead{context.path}; !ahead.empty();) {
    const std::string path = std::move(ahead.back());
    ahead.pop_back();
    const std::shared_ptr<const Digest> digest = context.world.digest(path);
    for (const Digest::Link& link : digest ? digest->links : std::vector<Digest::Link>()) {
      const std::string next = resolve_path(path, link.file);
      if (!names_script(link.file) || link.anchor == end_anchor || found.contains(next)) {
        continue;
      }
      const std::optional<Snapshot> script = context.world.load(next);
      if (script && (script->config.editor->path.empty() || script->config.editor->path == settings)) {
        found.insert(next);
        ahead.push_back(next);
      }
    }
  }
  return found;
}

// The nearest place, from that one upward, whose folder holds all the scripts.
std::string place_above(const std::set<std::string>& scripts, const std::string& lowest) {
  for (const std::string& place : places_above(lowest, editor_settings_name)) {
    const std::string_view folder = std::string_view(place).substr(0, place.size() - editor_settings_name.size());
    if (scripts.begin()->starts_with(folder) && scripts.rbegin()->starts_with(folder)) {
      return place;
    }
  }
  return lowest;
}

}  // namespace

std::optional<Fix> start_story_here(const FixContext& context) {
  std::optional<SettingsChange> change = context.snapshot.config.editor->start || !has_script_suffix(context.path)
                                             ? std::nullopt
                                             : SettingsChange::begin(context);
  if (!change) {
    return std::nullopt;
  }
  const std::string place = place_above(scripts_onward(context), change->path());
  change->editor.add_start(relative_path(place, context.path));
  std::optional<FileChange> file = change->finish();
  if (!file || (place != file->file.path && context.world.files.exists(place))) {
    return std::nullopt;
  }
  if (place != file->file.path) {
    (file->creates ? file->file.path : file->moves_to) = place;
  }
  return Fix{.title = "Start the story in this script, and take its jumps to others",
             .other_files = {std::move(*file)}};
}

}  // namespace dlg
