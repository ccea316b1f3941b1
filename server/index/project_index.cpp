#include "server/index/project_index.hpp"

#include <algorithm>

#include "core/project/link_lints.hpp"
#include "server/files/disk_project.hpp"
#include "server/files/file_names.hpp"
#include "server/system/log.hpp"
#include "server/system/two_threads.hpp"

namespace server {
namespace {

std::string take_first(std::set<std::string>& paths) { return std::move(paths.extract(paths.begin()).value()); }

// Few enough that new orders do not wait, and that publishing their reports holds up no keystroke.
constexpr std::size_t files_per_step = 32;

}  // namespace

ProjectIndex::ProjectIndex(Audience audience)
    : audience_(std::move(audience)), project_(disk_project(audience_.encoding)) {}

void ProjectIndex::change_roots(const std::vector<lsp::Uri>& added, const std::vector<lsp::Uri>& removed) {
  for (const lsp::Uri& root : removed) {
    files_.remove_root(root);
  }
  for (const lsp::Uri& root : added) {
    files_.add_root(root);
  }
}

void ProjectIndex::suspect(const lsp::Uri& place) {
  files_.suspect(place);
  outdate(links_.sources_outside(scripts_, place.key()));
  suspects_settings_ = suspects_settings_ || !is_script_name(place.name());
}

void ProjectIndex::suspect_all() {
  files_.suspect_all();
  outdate(links_.sources_outside(scripts_, ""));
  suspects_settings_ = true;
}

void ProjectIndex::set_script_buffer(const lsp::Uri& uri, const std::optional<dlg::Snapshot>& snapshot) {
  const std::string path = uri.key();
  open_.insert(path);
  unread_.erase(path);
  unchecked_.erase(path);
  early_reports_.erase(path);
  outdated_buffers_.insert(path);
  enter(path, snapshot ? dlg::IndexedScript{snapshot->config, std::make_shared<dlg::Digest>(
                                                                  dlg::digest_of(*snapshot, audience_.encoding))}
                       : dlg::IndexedScript{});
}

void ProjectIndex::close_buffer(const lsp::Uri& uri) {
  if (is_settings_name(uri.name())) {
    settings_.close_buffer(uri);
  } else {
    open_.erase(uri.key());
    unread_.insert(uri.key());
  }
  files_.suspect(uri);
  lost_files_ = true;
}

void ProjectIndex::look(const std::stop_token& stop) {
  const auto changed = files_.look(stop);
  // A script that comes or goes may be the one that a settings file names as the start.
  const auto came_or_went = [&](const std::string& path) { return files_.contains(path) != scripts_.contains(path); };
  if (std::exchange(suspects_settings_, false) || std::ranges::any_of(changed, came_or_went)) {
    settings_.reread_all();
  }
  for (const std::string& path : changed) {
    const lsp::Uri uri = lsp::Uri::of_key(path);
    lost_files_ = lost_files_ || !files_.contains(path);
    if (!is_settings_name(uri.name())) {
      if (!open_.contains(path)) {
        unread_.insert(path);
      }
    } else if (files_.contains(path)) {
      settings_files_[path] = settings_.file(uri);
    } else {
      settings_files_.erase(path);
    }
  }
  follow_settings();
}

void ProjectIndex::read_next() {
  std::vector<Reading> readings;
  while (readings.size() < files_per_step && has_unread()) {
    const std::string path = take_first(unread_);
    unchecked_.insert(path);
    early_reports_.erase(path);
    if (files_.contains(path)) {
      readings.push_back({path, {config_for(lsp::Uri::of_key(path))}});
    } else {
      enter(path, {});
    }
  }
  on_two_threads(readings.size(), "A script could not be indexed", [&](std::size_t i) { read(readings[i]); });
  for (Reading& reading : readings) {
    if (reading.early_report) {
      early_reports_.emplace(reading.path, std::move(*reading.early_report));
    }
    enter(reading.path, std::move(reading.script));
  }
}

void ProjectIndex::read(Reading& reading) const {
  const std::optional<std::string> text = project_.read(reading.path);
  if (!text) {
    return;
  }
  log(LogLevel::debug, "Indexing " + reading.path);
  const dlg::Script script(*text, reading.script.config);
  reading.script.digest = std::make_shared<dlg::Digest>(dlg::digest_of(script.snapshot(), audience_.encoding));
  if (const auto diagnostics = dlg::diagnostics_alone(script, max_published_diagnostics)) {
    reading.early_report =
        script_diagnostics(audience_, lsp::Uri::of_key(reading.path).text(), script.snapshot(), *diagnostics);
  }
}

std::shared_ptr<const dlg::Project::Index> ProjectIndex::share() {
  // Reading may have met new settings files.
  follow_settings();
  if (!project_.indexed) {
    project_.indexed = std::make_shared<dlg::Project::Index>(scripts_);
  }
  return project_.indexed;
}

std::vector<FileReport> ProjectIndex::check_some() {
  std::vector<std::function<FileReport()>> checks;
  while (checks.size() < files_per_step && has_unchecked()) {
    checks.push_back(check_for(take_first(unchecked_)));
  }
  std::vector<std::optional<FileReport>> done(checks.size());
  on_two_threads(checks.size(), "A script could not be checked", [&](std::size_t i) { done[i] = checks[i](); });
  std::vector<FileReport> reports;
  for (std::optional<FileReport>& report : done) {
    if (report) {
      reports.push_back(std::move(*report));
    }
  }
  return reports;
}

std::function<FileReport()> ProjectIndex::check_for(const std::string& path) {
  const lsp::Uri uri = lsp::Uri::of_key(path);
  const auto known = [&](std::vector<lsp::Diagnostic> diagnostics) {
    return [report = FileReport{uri, std::move(diagnostics)}] { return report; };
  };
  auto early = early_reports_.extract(path);
  if (const SettingsFile* settings = settings_.find(uri)) {
    return known(settings_diagnostics(audience_, *settings));
  }
  if (!files_.contains(path) || !is_script_name(uri.name())) {
    return known({});
  }
  if (early && dlg::all_links_arrive(project_, path, *scripts_.at(path).digest)) {
    return known(std::move(early.mapped()));
  }
  return [this, uri, path, config = config_for(uri), entrances = links_.entrances(path)]() -> FileReport {
    const std::optional<FileText> file = read_regular_file(uri);
    if (!file || file->error) {
      return {uri};
    }
    if (file->refusal) {
      return {uri, {refusal_diagnostic(*file, audience_.encoding)}};
    }
    log(LogLevel::debug, "Checking " + path);
    const dlg::Script script(file->text, config);
    return {uri,
            script_diagnostics(audience_, uri.text(), script.snapshot(),
                               dlg::all_diagnostics(project_, path, script, entrances, max_published_diagnostics))};
  };
}

const dlg::Config& ProjectIndex::config_for(const lsp::Uri& script) {
  const auto [entry, is_new] = folder_settings_.try_emplace(script.parent());
  if (is_new) {
    entry->second = settings_.settings_for(script);
  }
  return entry->second.config;
}

void ProjectIndex::follow_settings() {
  SettingsCache::Changes changes = settings_.take_changes();
  if (changes.outdates_scripts || (unread_.empty() && std::exchange(lost_files_, false))) {
    // Held meanwhile, so that a file with a syntax error keeps its last good meaning.
    auto earlier = std::exchange(folder_settings_, {});
    for (const auto& [path, script] : scripts_) {
      if (config_for(lsp::Uri::of_key(path)) != script.config && changes.outdates_scripts && !open_.contains(path)) {
        unread_.insert(path);
      }
    }
    earlier.clear();
    settings_.forget_unused();
    changes.files.merge(settings_.take_changes().files);
  }
  for (const lsp::Uri& uri : changes.files) {
    unchecked_.insert(uri.key());
  }
}

void ProjectIndex::enter(const std::string& path, dlg::IndexedScript script) {
  const auto known = scripts_.find(path);
  const dlg::Digest* before = known != scripts_.end() ? known->second.digest.get() : nullptr;
  if (before != nullptr && script.digest && *before == *script.digest && known->second.config == script.config) {
    return;
  }
  outdate(links_.update(path, before, script.digest.get()));
  if (script.digest) {
    scripts_[path] = std::move(script);
  } else {
    scripts_.erase(path);
  }
  project_.indexed.reset();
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
