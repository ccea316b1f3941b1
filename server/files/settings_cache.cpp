#include "server/files/settings_cache.hpp"

#include <algorithm>
#include <array>

#include "core/world/story_start.hpp"
#include "server/files/disk_world.hpp"
#include "server/files/spellings.hpp"

namespace server {
namespace {

struct SettingsKind {
  std::string_view name;
  // Sets the diagnostics and, unless a syntax error hides it, the meaning. Whether it set that.
  bool (*read)(SettingsFile& file, const std::string& text);
  void (*copy_part)(const dlg::Config& from, dlg::Config& to);
};

template <auto part, auto reader>
bool read_part(SettingsFile& file, const std::string& text) {
  auto reading = reader(file.uri.key(), text);
  file.diagnostics = std::move(reading.diagnostics);
  if (reading.settings) {
    file.meaning.*part = reading.settings;
  }
  return reading.settings != nullptr;
}

constexpr std::array kinds{
    SettingsKind{dlg::compiler_settings_name, read_part<&dlg::Config::compiler, dlg::read_compiler_settings>,
                 [](const dlg::Config& from, dlg::Config& to) { to.compiler = from.compiler; }},
    SettingsKind{dlg::editor_settings_name, read_part<&dlg::Config::editor, dlg::read_editor_settings>,
                 [](const dlg::Config& from, dlg::Config& to) { to = {to.compiler, from.editor, from.standing}; }},
};

std::optional<dlg::Diagnostic> find_start_mistake(const SettingsFile& file) {
  const dlg::EditorSettings& settings = *file.meaning.editor;
  const bool is_current = settings.start && file.content && settings.text == file.content->text;
  return is_current ? dlg::mistake_in_start(settings, disk_files()) : std::nullopt;
}

std::optional<FileText> read_settings_file(const lsp::Uri& uri) {
  std::optional<FileText> content = read_regular_file(uri);
  return content && Spellings().is_exact(uri) ? std::move(content) : std::nullopt;
}

void interpret(SettingsFile& file) {
  const SettingsKind& kind = *std::ranges::find(kinds, file.uri.name(), &SettingsKind::name);
  // One that has never made sense says nothing, but is still the file that its scripts are under.
  if (file.meaning.compiler->path.empty() && file.meaning.editor->path.empty()) {
    kind.read(file, "");
  }
  file.diagnostics.clear();
  file.meaning.standing = dlg::Standing::unreadable;
  if (!file.content) {
    file.meaning = {};
  } else if (const std::optional<std::string>& error = file.content->error) {
    const std::string message = "This file cannot be read, so its settings do not apply: " + *error + ".";
    file.diagnostics.emplace_back(dlg::Rule::invalid_config, dlg::Range{}, std::vector{message});
  } else if (file.content->refusal) {
    file.diagnostics.push_back(*file.content->refusal);
  } else if (kind.read(file, file.content->text)) {
    file.meaning.standing = dlg::Standing::sound;
  }
  file.start_mistake = find_start_mistake(file);
  if (file.start_mistake) {
    file.meaning.standing = dlg::Standing::lost_start;
    file.diagnostics.push_back(*file.start_mistake);
    dlg::sort_diagnostics(file.diagnostics);
  }
}

}  // namespace

std::vector<dlg::Diagnostic> Examination::with(const SettingsFile& file) const {
  std::vector<dlg::Diagnostic> all = file.diagnostics;
  if (!findings.empty() && file.content && file.content->text == text) {
    all.insert(all.end(), findings.begin(), findings.end());
    dlg::sort_diagnostics(all);
  }
  return all;
}

SettingsCache::SettingsCache(SettingsMeanings known) {
  for (auto& [uri, meaning] : known) {
    files_[uri] =
        std::make_shared<SettingsFile>(SettingsFile{.uri = uri,
                                                    .content = meaning ? std::optional(FileText{}) : std::nullopt,
                                                    .is_open = true,
                                                    .meaning = std::move(meaning).value_or(dlg::Config())});
  }
}

ScriptSettings SettingsCache::settings_for(const lsp::Uri& script) {
  ScriptSettings settings;
  for (const SettingsKind& kind : kinds) {
    for (auto folder = script.parent(); folder; folder = folder->parent()) {
      const SettingsFile& place = *settings.places.emplace_back(load(folder->child(kind.name)));
      if (place.content) {
        kind.copy_part(place.meaning, settings.config);
        break;
      }
    }
  }
  return settings;
}

const SettingsFile* SettingsCache::find(const lsp::Uri& uri) const {
  const auto found = files_.find(uri);
  return found != files_.end() ? found->second.get() : nullptr;
}

SettingsMeanings SettingsCache::meanings() const {
  SettingsMeanings known;
  for (const auto& [uri, file] : files_) {
    known.emplace(uri, file->content ? std::optional(file->meaning) : std::nullopt);
  }
  return known;
}

void SettingsCache::set_buffer(const lsp::Uri& uri, std::string text) {
  SettingsFile& file = *load(uri);
  file.is_open = true;
  changes_.outdates_scripts |= update(file, FileText{.text = std::move(text)});
}

void SettingsCache::close_buffer(const lsp::Uri& uri) {
  SettingsFile& file = *load(uri);
  file.is_open = false;
  changes_.files.insert(uri);
  reread(file);
}

void SettingsCache::reread_above(const lsp::Uri& script) {
  for (auto folder = script.parent(); folder; folder = folder->parent()) {
    for (const SettingsKind& kind : kinds) {
      if (const auto found = files_.find(folder->child(kind.name)); found != files_.end()) {
        reread(*found->second);
      }
    }
  }
}

void SettingsCache::reread_all() {
  for (const auto& [uri, file] : files_) {
    reread(*file);
  }
}

void SettingsCache::forget_unused() {
  std::erase_if(files_, [this](const auto& entry) {
    const auto& [uri, file] = entry;
    const bool is_unused = file.use_count() == 1 && !file->is_open;
    if (is_unused && file->content) {
      changes_.files.insert(uri);
    }
    return is_unused;
  });
}

const std::shared_ptr<SettingsFile>& SettingsCache::load(const lsp::Uri& uri) {
  if (const auto found = files_.find(uri); found != files_.end()) {
    return found->second;
  }
  auto file = std::make_shared<SettingsFile>(SettingsFile{.uri = uri});
  update(*file, read_settings_file(uri));
  return files_[uri] = std::move(file);
}

void SettingsCache::reread(SettingsFile& file) {
  changes_.outdates_scripts |= update(file, file.is_open ? file.content : read_settings_file(file.uri));
}

bool SettingsCache::update(SettingsFile& file, std::optional<FileText> content) {
  if (content == file.content && find_start_mistake(file) == file.start_mistake) {
    return false;
  }
  file.content = std::move(content);
  changes_.files.insert(file.uri);
  interpret(file);
  return true;
}

}  // namespace server
