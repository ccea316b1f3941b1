#pragma once

// Finds the settings files nearest to a script, and remembers what they say. It belongs to one thread.

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/config/config.hpp"
#include "server/files/disk.hpp"

namespace server {

// A place where a settings file is, or could be.
struct SettingsFile {
  lsp::Uri uri;
  // Nothing if there is no such file.
  std::optional<FileText> content;
  // An editor holds it, so that the disk does not count.
  bool is_open = false;
  std::vector<dlg::Diagnostic> diagnostics;
  // The one among them that depends on other files.
  std::optional<dlg::Diagnostic> start_mistake;
  // Its own part of a configuration, from the last content that could be understood.
  dlg::Config meaning;
};

// What its scripts show to be wrong with one text of a dialogue-lsp.toml.
struct Examination {
  // With the file's own mistakes, and without these findings once its text has changed.
  std::vector<dlg::Diagnostic> with(const SettingsFile& file) const;

  std::string text;
  std::vector<dlg::Diagnostic> findings;

  bool operator==(const Examination&) const = default;
};

struct ScriptSettings {
  dlg::Config config;
  // Every place that was looked at. The cache remembers a place while someone holds it.
  std::vector<std::shared_ptr<const SettingsFile>> places;
};

// What each of some settings files says, or nothing where it is known that there is none.
using SettingsMeanings = std::map<lsp::Uri, std::optional<dlg::Config>>;

class SettingsCache {
 public:
  struct Changes {
    // Those that were found, changed or lost.
    std::set<lsp::Uri> files;
    // What `settings_for` gave earlier may no longer be true.
    bool outdates_scripts = false;
  };

  SettingsCache() = default;
  // It takes these files to say just that, whatever the disk has.
  explicit SettingsCache(SettingsMeanings known);

  ScriptSettings settings_for(const lsp::Uri& script);
  // The URI has a settings file's name.
  std::shared_ptr<const SettingsFile> file(const lsp::Uri& uri) { return load(uri); }
  // Null unless it is remembered.
  const SettingsFile* find(const lsp::Uri& uri) const;
  // Of the remembered files that exist.
  SettingsMeanings meanings() const;

  void set_buffer(const lsp::Uri& uri, std::string text);
  void close_buffer(const lsp::Uri& uri);
  // Looks at the disk again, in the remembered places above one script or in all of them.
  void reread_above(const lsp::Uri& script);
  void reread_all();
  void forget_unused();

  Changes take_changes() { return std::exchange(changes_, {}); }

 private:
  const std::shared_ptr<SettingsFile>& load(const lsp::Uri& uri);
  void reread(SettingsFile& file);
  // Whether the content differs, or what is wrong with it.
  bool update(SettingsFile& file, std::optional<FileText> content);

  std::map<lsp::Uri, std::shared_ptr<SettingsFile>> files_;
  Changes changes_;
};

// The file that a configuration's compiler settings came from.
inline lsp::Uri compiler_settings_uri(const dlg::Config& config) { return lsp::Uri::of_key(config.compiler->path); }

}  // namespace server
