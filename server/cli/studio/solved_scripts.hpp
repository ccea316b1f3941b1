#pragma once

// The scripts of a command line, each with the odds of its lines.

#include <functional>
#include <string>
#include <vector>

#include "core/odds/story_odds.hpp"

namespace server {

struct SolvedScript {
  const std::string& path;
  const dlg::Flow& flow;
  const dlg::StoryOdds& odds;
  const dlg::StoryDetails& details;

  // A sentence for each reason to doubt its figures.
  std::vector<std::string> caveats() const;
};

// Finds the scripts and gives the exit status as `check` does. Their errors go to standard error.
int for_each_solved_script(const std::vector<std::string>& paths, const std::function<void(const SolvedScript&)>& take);

// The same for the one story that starts at a script and follows its jumps to others. Throws as load_story() does.
int for_whole_story(const std::string& path, const std::function<void(const SolvedScript&)>& take);

}  // namespace server
