#include "core/ide/navigation/settings_names.hpp"

#include <algorithm>

#include "core/config/toml.hpp"

namespace dlg::navigation {
namespace {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

void add_compiler_names(SettingsNames& found) {
  const auto settings = read_compiler_settings({}, found.text).settings;
  if (!settings) {
    found.is_broken = true;
    return;
  }
  // A name starts its string, which may go on with a tag's `=value`.
  const auto add = [&](SymbolKind kind, const Setting& name) {
    const Range range = written_range(found.text, {.range = name.range}, {0, length(name.value)});
    found.names.push_back({{kind, name.value}, range, name.range});
  };
  for (const ConfiguredSpeaker& speaker : settings->speakers) {
    add(SymbolKind::speaker, speaker.name);
    if (speaker.id) {
      add(SymbolKind::id, *speaker.id);
    }
    for (const ConfiguredTag& tag : speaker.tags) {
      add(SymbolKind::tag, tag.name);
    }
  }
}

}  // namespace

std::vector<SettingsName> SettingsNames::of(const Symbol& symbol) const {
  std::vector<SettingsName> matches;
  std::ranges::copy_if(names, std::back_inserter(matches),
                       [&](const SettingsName& name) { return name.symbol == symbol; });
  return matches;
}

bool is_settings_path(std::string_view path) {
  return file_name(path) == compiler_settings_name || file_name(path) == editor_settings_name;
}

const std::string& settings_path_for(SymbolKind kind, const Config& config) {
  const bool is_compilers = kind == SymbolKind::speaker || kind == SymbolKind::id || kind == SymbolKind::tag;
  return is_compilers ? config.compiler->path : config.editor->path;
}

SettingsNames names_in_settings(const std::string& path, std::string text) {
  SettingsNames found{std::move(text)};
  if (file_name(path) == compiler_settings_name) {
    add_compiler_names(found);
  }
  std::ranges::sort(found.names, {}, &SettingsName::range);
  return found;
}

SettingsNames names_in_settings(const Project& project, const std::string& path) {
  return path.empty() ? SettingsNames{} : names_in_settings(path, project.read(path).value_or(""));
}

}  // namespace dlg::navigation
