#pragma once

// The scripts of a command line, each with the odds of its lines.

#include <functional>
#include <string>
#include <vector>

#include "core/odds/story_odds.hpp"

namespace server {

struct SolvedScript {
  const std::string& path;
  // Of the story that gives it its odds, which may be the script alone.
  const dlg::Flow& flow;
  dlg::ScriptId id;
  const dlg::StoryOdds& odds;
  const dlg::StoryDetails& details;
  // No script of that story came before it.
  bool opens_story;

  // A sentence for each reason to doubt its figures.
  std::vector<std::string> caveats() const;
};

// Finds the scripts and gives the exit status as `check` does. Their errors go to standard error.
int for_each_solved_script(const std::vector<std::string>& paths, const std::function<void(const SolvedScript&)>& take);

// The same for a script and those that its jumps lead to, as one story. Throws as load_story() does.
int for_whole_story(const std::string& path, const std::function<void(const SolvedScript&)>& take);

}  // namespace server
