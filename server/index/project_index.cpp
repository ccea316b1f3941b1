#include "server/index/project_index.hpp"

#include "core/analysis/solver/budget.hpp"
#include "core/lint/link_lints.hpp"
#include "core/world/story_start.hpp"
#include "server/files/disk_world.hpp"
#include "server/files/file_names.hpp"
#include "server/system/log.hpp"
#include "server/system/two_threads.hpp"

namespace server {
namespace {

std::string take_first(std::set<std::string>& paths) { return std::move(paths.extract(paths.begin()).value()); }

}  // namespace

ProjectIndex::ProjectIndex(Audience audience, dlg::Prover prove)
    : audience_(std::move(audience)),
      linter_(dlg::Severity::hint, std::move(prove)),
      world_(disk_world(audience_.encoding)) {}

void ProjectIndex::change_roots(const std::vector<lsp::Uri>& added, const std::vector<lsp::Uri>& removed) {
  for (const lsp::Uri& root : removed) {
    files_.remove_root(root);
  }
  for (const lsp::Uri& root : added) {
    files_.add_root(root);
  }
  has_folders_ = has_folders_ || !added.empty();
}

// With no settings file, the script may lie in a home folder, too large to walk.
void ProjectIndex::adopt_folder(const lsp::Uri& file, const dlg::Config& config) {
  const std::optional<lsp::Uri> folder = file.parent();
  if (has_folders_ || !folder || !platform::has_files_at(*folder)) {
    return;
  }
  for (const std::string& settings : {config.editor->path, config.compiler->path}) {
    if (!settings.empty()) {
      files_.add_root(*lsp::Uri::of_key(settings).parent());
    }
  }
  files_.add_root(*folder, is_settings_name(file.name()) ? Depth::any : Depth::one_folder);
}

void ProjectIndex::set_settings_buffer(const lsp::Uri& uri, std::string text) {
  settings_.set_buffer(uri, std::move(text));
  adopt_folder(uri, {});
}

void ProjectIndex::suspect(const lsp::Uri& place) {
  files_.suspect(place);
  // What has come may be what a misspelt path beside it should name.
  outdate_jumps_outside(place.parent().value_or(place).key());
}

void ProjectIndex::suspect_all() {
  files_.suspect_all();
  outdate_jumps_outside("");
}

void ProjectIndex::check_again(const std::string& path) {
  outdate({path});
  outdate_story(config_for(lsp::Uri::of_key(path)), path);
}

void ProjectIndex::set_script_buffer(const lsp::Uri& uri, const std::optional<dlg::Snapshot>& snapshot) {
  const std::string path = uri.key();
  open_.insert(path);
  unread_.erase(path);
  unchecked_.erase(path);
  keepsakes_.erase(path);
  outdated_buffers_.insert(path);
  story_buffers_.erase(path);
  adopt_folder(uri, snapshot ? snapshot->config : dlg::Config{});
  if (snapshot && (dlg::story_start(snapshot->config, path) || !snapshot->config.editor->expectations.empty())) {
    story_buffers_.emplace(path, *snapshot);
  }
  enter(path, snapshot ? dlg::IndexedScript{snapshot->config, std::make_shared<dlg::Digest>(
                                                                  dlg::digest_of(*snapshot, audience_.encoding))}
                       : dlg::IndexedScript{});
}

void ProjectIndex::close_buffer(const lsp::Uri& uri) {
  if (is_settings_name(uri.name())) {
    settings_.close_buffer(uri);
  } else {
    open_.erase(uri.key());
    story_buffers_.erase(uri.key());
    unread_.insert(uri.key());
  }
  files_.suspect(uri);
  lost_files_ = true;
}

void ProjectIndex::look(const std::stop_token& stop) {
  // Even a script can change what settings mean, since it may be the start that they name.
  if (files_.has_suspects()) {
    settings_.reread_all();
  }
  for (const std::string& path : files_.look(stop)) {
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
  world_.files = disk_world(audience_.encoding, settings_.meanings()).files;
}

void ProjectIndex::read_next() {
  std::vector<Reading> readings;
  while (readings.size() < files_per_step() && has_unread()) {
    const std::string path = take_first(unread_);
    unchecked_.insert(path);
    keepsakes_.erase(path);
    if (files_.contains(path)) {
      readings.push_back({path, {config_for(lsp::Uri::of_key(path))}});
    } else {
      // One that could not be read has no entry to name its game.
      enter(path, {scripts_.unreadable.contains(path) ? config_for(lsp::Uri::of_key(path)) : dlg::Config()});
    }
  }
  on_two_threads(readings.size(), "A script could not be indexed", [&](std::size_t i) { read(readings[i]); });
  for (Reading& reading : readings) {
    keepsakes_.emplace(reading.path, std::move(reading.keepsake));
    enter(reading.path, std::move(reading.script));
  }
}

void ProjectIndex::read(Reading& reading) const {
  const dlg::ModelPtr model = world_.model(reading.path);
  if (!model) {
    return;
  }
  log(LogLevel::debug, "Indexing " + reading.path);
  reading.script.digest = std::make_shared<dlg::Digest>(dlg::digest_of(model->text, audience_.encoding));
  if (dlg::story_start(reading.script.config, reading.path)) {
    reading.keepsake.model = model;
  } else if (dlg::is_clean_alone(reading.path, *model)) {
    reading.keepsake.report = report_on(lsp::Uri::of_key(reading.path), *model, {});
  }
}

std::vector<lsp::Diagnostic> ProjectIndex::report_on(const lsp::Uri& uri, const dlg::ScriptModel& model,
                                                     std::vector<dlg::Diagnostic> lints) const {
  const dlg::KeptLints kept = dlg::keep_lints(std::move(lints), max_published_diagnostics);
  return script_diagnostics(audience_, uri.text(), model.text,
                            dlg::diagnostics_with(model.text, model.index, kept, max_published_diagnostics));
}

std::shared_ptr<const dlg::World::Index> ProjectIndex::share() {
  // Reading may have met new settings files.
  follow_settings();
  if (!world_.indexed) {
    world_.indexed = std::make_shared<dlg::World::Index>(scripts_);
  }
  return world_.indexed;
}

std::shared_ptr<const dlg::Linter> ProjectIndex::share_linter() {
  if (!shared_linter_) {
    shared_linter_ = std::make_shared<dlg::Linter>(linter_);
  }
  return shared_linter_;
}

void ProjectIndex::review_next(const std::stop_token& stop) {
  const std::string start = take_first(unreviewed_);
  dlg::World world = world_;
  world.open = story_buffers_;
  try {
    outdate(linter_.review_story(world, start, stop));
    shared_linter_.reset();
  } catch (const dlg::Stopped&) {
    unreviewed_.insert(start);
  }
}

void ProjectIndex::examine_next(const std::stop_token& stop) {
  const std::string path = take_first(unexamined_);
  const dlg::Config config = config_for(lsp::Uri::of_key(path));
  dlg::World world = world_;
  world.open = story_buffers_;
  try {
    Examination found{config.editor->text};
    found.findings = config.editor->path == path ? linter_.examine_settings(world, config, stop) : found.findings;
    found = found.findings.empty() ? Examination{} : found;
    if (std::exchange(examinations_[path], found) != found) {
      unchecked_.insert(path);
    }
  } catch (const dlg::Stopped&) {
    unexamined_.insert(path);
  }
}

std::set<std::string> ProjectIndex::take_outdated_buffers() {
  std::set<std::string> ready;
  for (const std::string& path : std::exchange(outdated_buffers_, {})) {
    const auto buffer = story_buffers_.find(path);
    const bool waits = buffer != story_buffers_.end() &&
                       unreviewed_.contains(dlg::story_start(buffer->second.config, path).value_or(""));
    (waits ? outdated_buffers_ : ready).insert(path);
  }
  return ready;
}

std::vector<FileReport> ProjectIndex::check_some() {
  std::vector<std::function<FileReport()>> checks;
  while (checks.size() < files_per_step() && has_unchecked()) {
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
  auto kept = keepsakes_.extract(path);
  Keepsake keepsake = kept ? std::move(kept.mapped()) : Keepsake{};
  if (const SettingsFile* settings = settings_.find(uri)) {
    const Examination& examination = examinations_[path];
    return [report = FileReport{uri, settings_diagnostics(audience_, *settings, examination), examination}] {
      return report;
    };
  }
  if (!files_.contains(path) || !is_script_name(uri.name())) {
    return known({});
  }
  if (keepsake.report && !linter_.copied_ids.contains(path) &&
      dlg::all_links_arrive(world_, path, *scripts_.at(path).digest)) {
    return known(std::move(*keepsake.report));
  }
  return [this, uri, path, kept_model = keepsake.model]() -> FileReport {
    if (const dlg::ModelPtr model = kept_model ? kept_model : world_.model(path)) {
      log(LogLevel::debug, "Checking " + path);
      return {uri, report_on(uri, *model, linter_.lints_of(world_, path, *model))};
    }
    const std::optional<FileText> file = read_regular_file(uri);
    return file && file->refusal ? FileReport{uri, {refusal_diagnostic(*file, audience_.encoding)}} : FileReport{uri};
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
    if (uri.name() == dlg::editor_settings_name) {
      unexamined_.insert(uri.key());
    }
  }
}

}  // namespace server
