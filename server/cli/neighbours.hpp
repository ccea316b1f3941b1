#pragma once

// Says where a script's figures leave out the scripts around it, so that nobody takes a chance of 0 for "never".

#include "core/analysis/figures.hpp"
#include "server/cli/command_world.hpp"

namespace server {

// One line on standard error.
void note_on_chances(const std::string& path, const std::string& sentence);

class Neighbours {
 public:
  // Looks for jumps in the scripts of a command line, as well as around each script that it is asked about.
  explicit Neighbours(CommandWorld& files, std::vector<std::string> paths = {})
      : files_(files), unsearched_(std::move(paths)) {}

  // `path` is that of the story's script at hand, as it is shown.
  void note_what_is_left_out(const std::string& path, const dlg::Figures& figures);

 private:
  void note_ways_in(const std::string& path, const dlg::Story& story);
  void search_around(const lsp::Uri& script, const dlg::Config& config);
  void search_tree(const lsp::Uri& folder);
  void search_file(const lsp::Uri& file);

  CommandWorld& files_;
  std::vector<std::string> unsearched_;
  // Both have real paths.
  dlg::LinkGraph links_;
  std::set<std::string> searched_;
};

}  // namespace server
