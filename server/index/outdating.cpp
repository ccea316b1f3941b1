// What a change to one script leaves to be reviewed, examined and checked again.

#include "core/world/story_start.hpp"
#include "server/index/project_index.hpp"

namespace server {

void ProjectIndex::enter(const std::string& path, dlg::IndexedScript script) {
  auto known = scripts_.find(path);
  // To the others, a script that passes to another game is one that goes and one that comes.
  if (known != scripts_.end() && script.digest && known->second.config.editor->path != script.config.editor->path) {
    enter(path, {});
    known = scripts_.end();
  }
  const dlg::Digest* before = known != scripts_.end() ? known->second.digest.get() : nullptr;
  if (!script.digest && files_.contains(path)) {
    scripts_.unreadable.insert(path);
  } else {
    scripts_.unreadable.erase(path);
  }
  outdate_story(script.config, path);
  if (before != nullptr) {
    outdate_story(known->second.config, path);
  }
  if (before != nullptr && script.digest && *before == *script.digest && known->second.config == script.config) {
    return;
  }
  outdate(linter_.links.update(path, before, script.digest.get()));
  outdate(ids_.update(path, before != nullptr ? known->second : dlg::IndexedScript{}, script, linter_.copied_ids));
  const bool calls_otherwise =
      (before != nullptr && dlg::calls_commands(*before)) != (script.digest && dlg::calls_commands(*script.digest));
  const std::string settings = (before != nullptr ? known->second : script).config.editor->path;
  if (script.digest) {
    scripts_[path] = std::move(script);
  } else {
    scripts_.erase(path);
  }
  if (calls_otherwise && !settings.empty()) {
    outdate_lone_scripts(settings);
  }
  world_.indexed.reset();
  shared_linter_.reset();
}

void ProjectIndex::outdate_story(const dlg::Config& config, const std::string& path) {
  const std::string& settings = config.editor->path;
  if (settings.empty()) {
    return;
  }
  unexamined_.insert(settings);
  // An open script hears of new settings later, and may have been linked into their story meanwhile.
  for (const dlg::Config& meaning : {config, config_for(lsp::Uri::of_key(settings))}) {
    if (const std::optional<std::string> start = dlg::story_start(meaning, path)) {
      unreviewed_.insert(*start);
    }
  }
}

// More is proved of a lone script while no other of its game calls a command.
void ProjectIndex::outdate_lone_scripts(const std::string& settings) {
  const std::string folder = settings.substr(0, settings.rfind('/') + 1);
  std::set<std::string> paths;
  std::size_t callers = 0;
  for (auto each = scripts_.lower_bound(folder);
       each != scripts_.end() && each->first.starts_with(folder) && callers <= 2; ++each) {
    const auto& [path, script] = *each;
    if (script.config.editor->path == settings) {
      callers += dlg::calls_commands(*script.digest) ? 1 : 0;
      if (!dlg::story_start(script.config, path) && !script.config.game().variables.empty()) {
        paths.insert(path);
      }
    }
  }
  outdate(callers <= 2 ? paths : std::set<std::string>());
}

// No stamp tells whether a script that is not indexed has changed.
void ProjectIndex::outdate_jumps_outside(const std::string& prefix) {
  const std::set<std::string> sources = linter_.links.sources_outside(scripts_, prefix);
  outdate(sources);
  for (const std::string& source : sources) {
    outdate_story(scripts_.at(source).config, source);
  }
  for (const std::string& start : linter_.story_starts()) {
    if (!files_.contains(start)) {
      unreviewed_.insert(start);
    }
  }
}

void ProjectIndex::outdate(const std::set<std::string>& paths) {
  for (const std::string& path : paths) {
    if (open_.contains(path)) {
      outdated_buffers_.insert(path);
    } else if (scripts_.contains(path)) {
      unchecked_.insert(path);
    }
  }
}

}  // namespace server
