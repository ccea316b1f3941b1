#pragma once

// The digests of a workspace's scripts, and what is left to do to make them and their diagnostics true. The work
// comes in small steps: `look`, then `read_next`, `review_next`, `check_some` and at last `examine_next`. It belongs to
// the indexer's thread.

#include "core/lint/linter.hpp"
#include "server/convert/diagnostics.hpp"
#include "server/files/project_files.hpp"

namespace server {

// The diagnostics of a file that the editor does not have open.
struct FileReport {
  lsp::Uri uri;
  std::vector<lsp::Diagnostic> diagnostics;
  // For a settings file, whether it is open or not.
  Examination examination;
};

class ProjectIndex {
 public:
  ProjectIndex(Audience audience, dlg::Prover prove);

  void change_roots(const std::vector<lsp::Uri>& added, const std::vector<lsp::Uri>& removed);
  void suspect(const lsp::Uri& place);
  void suspect_all();
  // For a script, or the start of a story, whose lints were waiting for a proof.
  void check_again(const std::string& path);
  // Nothing for a text that is too large to analyse.
  void set_script_buffer(const lsp::Uri& uri, const std::optional<dlg::Snapshot>& snapshot);
  void set_settings_buffer(const lsp::Uri& uri, std::string text);
  void close_buffer(const lsp::Uri& uri);

  void look(const std::stop_token& stop);
  bool has_unread() const { return !unread_.empty(); }
  void read_next();
  // Once all is read.
  std::shared_ptr<const dlg::World::Index> share();
  std::shared_ptr<const dlg::Linter> share_linter();
  bool has_unreviewed() const { return !unreviewed_.empty(); }
  // One whole story. If it is stopped, the story is left for later.
  void review_next(const std::stop_token& stop);
  bool has_unchecked() const { return !unchecked_.empty(); }
  // A few files, on two threads.
  std::vector<FileReport> check_some();

  bool has_unexamined() const { return !unexamined_.empty(); }
  // The expectations and the unused names of one settings file. If it is stopped, that is left for later.
  void examine_next(const std::stop_token& stop);
  // The open scripts whose background lints may have changed, but for those whose story has yet to be reviewed.
  std::set<std::string> take_outdated_buffers();
  std::size_t steps_left() const {
    return 2 * unread_.size() + unreviewed_.size() + unchecked_.size() + unexamined_.size();
  }

 private:
  // What spares a script a second parse when it is checked.
  struct Keepsake {
    // For a script of a story.
    dlg::ModelPtr model;
    // For most others: their diagnostics, provided that their jumps arrive.
    std::optional<std::vector<lsp::Diagnostic>> report;
  };
  struct Reading {
    std::string path;
    dlg::IndexedScript script;
    Keepsake keepsake;
  };

  // On any thread.
  void read(Reading& reading) const;
  std::vector<lsp::Diagnostic> report_on(const lsp::Uri& uri, const dlg::ScriptModel& model,
                                         std::vector<dlg::Diagnostic> lints) const;
  // The work can be done on any thread, while the index stays as it is.
  std::function<FileReport()> check_for(const std::string& path);
  const dlg::Config& config_for(const lsp::Uri& script);
  void follow_settings();
  // For a client that names no folder, the project is that around each file that it opens.
  void adopt_folder(const lsp::Uri& file, const dlg::Config& config);
  // A null digest takes the script out.
  void enter(const std::string& path, dlg::IndexedScript script);
  void outdate_story(const dlg::Config& config, const std::string& path);
  void outdate_lone_scripts(const std::string& settings);
  void outdate_jumps_outside(const std::string& prefix);
  void outdate(const std::set<std::string>& paths);

  Audience audience_;
  ProjectFiles files_;
  SettingsCache settings_;
  // These keep the cache from forgetting what the project uses.
  std::map<std::optional<lsp::Uri>, ScriptSettings> folder_settings_;
  std::map<std::string, std::shared_ptr<const SettingsFile>> settings_files_;

  dlg::World::Index scripts_;
  dlg::IdLedger ids_;
  dlg::Linter linter_;
  // Its copy for other threads, or null once that is out of date.
  std::shared_ptr<const dlg::Linter> shared_linter_;
  // Its index is the copy of `scripts_` that other threads read, or null once that is out of date.
  dlg::World world_;

  std::set<std::string> open_;
  // The texts of the open scripts that belong to a story, or that an expectation may name.
  decltype(dlg::World::open) story_buffers_;
  std::set<std::string> unread_;
  // By their starts.
  std::set<std::string> unreviewed_;
  std::set<std::string> unchecked_;
  // By the paths of the settings.
  std::set<std::string> unexamined_;
  std::map<std::string, Examination> examinations_;
  std::map<std::string, Keepsake> keepsakes_;
  std::set<std::string> outdated_buffers_;
  bool lost_files_ = false;
  bool has_folders_ = false;
};

}  // namespace server
