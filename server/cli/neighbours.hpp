#pragma once

// Says where a script's figures leave out the scripts around it, so that nobody takes a chance of 0 for "never".

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/odds/story_odds.hpp"

namespace server {

// One line on standard error.
void note_on_chances(const std::string& path, const std::string& sentence);

class Neighbours {
 public:
  // Looks for jumps in the scripts of a command line, as well as around each script that it is asked about.
  explicit Neighbours(const std::vector<std::string>& paths = {});

  // `path` is that of one of the flow's scripts.
  void note_what_is_left_out(const std::string& path, const dlg::Flow& flow, const dlg::StoryOdds& odds);

 private:
  void search_around(const std::string& path, const dlg::Config& config);
  void search_tree(const std::filesystem::path& folder);
  void search_file(const std::filesystem::path& file);

  // All are real paths. For each script, those that jump to it.
  std::map<std::filesystem::path, std::set<std::filesystem::path>> sources_;
  std::set<std::filesystem::path> searched_;
};

}  // namespace server
