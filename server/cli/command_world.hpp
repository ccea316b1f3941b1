#pragma once

// The scripts and settings of one command. It belongs to one thread.

#include <set>

#include "core/lint/linter.hpp"
#include "server/cli/inputs.hpp"
#include "server/files/settings_cache.hpp"

namespace server {

class CommandWorld {
 public:
  // Nothing milder than `mildest` will be shown.
  explicit CommandWorld(dlg::Severity mildest);
  CommandWorld(const CommandWorld&) = delete;
  CommandWorld& operator=(const CommandWorld&) = delete;

  const dlg::World& world() const { return world_; }
  SettingsCache& settings() { return settings_; }
  dlg::Config config_of(const std::string& path) const { return world_.files.config(path); }
  // Nothing for a story of one.
  std::optional<std::string> story_of(const std::string& path) const;

  // Null if there is no script there. Each is made once.
  const dlg::Digest* digest_of(const std::string& path);
  // Puts every script of that file's game into the world's index. With no settings, those are the ones beside it.
  void index_game_of(const std::string& path);
  // Lets the script's jumps count as ways into the others.
  void note_jumps(const std::string& path);
  // Takes in the text that was read, which for a pipe cannot be had again.
  dlg::ModelPtr model_of(const Input& input, const std::string& text);
  std::vector<dlg::Diagnostic> diagnostics_of(const std::string& path, const dlg::ScriptModel& script);
  // Replaces a script that was read as `file`, keeping its byte order mark. Throws, with the reason as a clause, if
  // that is not safe.
  void rewrite(const Input& input, const FileText& file, const std::string& text);

  // For `check` alone, and else empty. It reads every script that the file describes.
  Examination examine(const SettingsFile& settings);

 private:
  dlg::Severity mildest_;
  SettingsCache settings_;
  std::shared_ptr<dlg::World::Index> index_ = std::make_shared<dlg::World::Index>();
  dlg::World world_;
  dlg::IdLedger ids_;
  dlg::Linter linter_;
  // The scripts of stories, which would else be parsed again when those are linked.
  std::vector<dlg::ModelPtr> kept_;
  std::set<std::string> indexed_games_;
  std::set<std::string> noted_;
  std::set<std::string> reviewed_;
};

}  // namespace server
