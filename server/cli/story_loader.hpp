#pragma once

// The story that `odds`, `play` and `export --follow` are about. What throws has a message for the user.

#include "server/cli/command_world.hpp"
#include "server/cli/commands.hpp"

namespace server {

// Those that runs can come to, and the script at hand if nothing leads to it.
std::vector<dlg::ScriptId> scripts_to_show(const dlg::Story& story);

class StoryLoader {
 public:
  // Reads the script at hand, and prints the errors of its settings on standard error. Throws.
  explicit StoryLoader(const StoryOptions& options);

  CommandWorld& files() { return files_; }
  const Input& input() const { return input_; }
  const dlg::Entry& entry() const { return entry_; }
  // Lets the story hold all its scripts that lie in the folder that was given, if one was.
  void include_folder() { entry_.others = in_folder_; }

  // The same for one script, named from the current folder or from the settings. Gives its path.
  std::string include_script(std::string_view file);

  // Links and checks it, perhaps with one more setting. Throws.
  dlg::Story load(const std::optional<dlg::WhatIf::Setting>& more = std::nullopt);
  // Prints the errors of the scripts to show, each once. Throws if one cannot be read or joined.
  void check(const dlg::Story& story);
  // As the command line would name it.
  std::string name_of(const dlg::StoryScript& script) const;
  // The command's exit status, if nothing else goes wrong.
  int status() const { return has_errors_ ? exit_errors_found : exit_success; }

 private:
  Input script_at(const std::string& path);
  Input script_of_folder(const Input& folder);
  std::string from_as_the_story_names_it(const std::string& from) const;
  Input input_at(const std::string& path) const;
  void check_settings(const Input& script);
  void refuse_unjoined(const dlg::Story& story, const std::string& path) const;

  CommandWorld files_{dlg::Severity::error};
  std::set<std::string> checked_;
  bool has_errors_ = false;
  std::vector<std::string> in_folder_;
  Input input_;
  dlg::ModelPtr at_hand_;
  dlg::Entry entry_;
};

}  // namespace server
