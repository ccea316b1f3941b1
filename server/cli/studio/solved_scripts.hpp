#pragma once

// The scripts of a command line, each with the odds of its lines.

#include <functional>

#include "core/analysis/figures.hpp"
#include "server/cli/check/report.hpp"
#include "server/cli/command_world.hpp"
#include "server/cli/solved_story.hpp"

namespace server {

struct SolvedScript {
  const std::string& path;
  // Of the story that gives it its odds, which may be the script alone. They have their details.
  const dlg::Figures& figures;
  dlg::ScriptId id;
  // No script of that story came before it.
  bool opens_story;
};

// Finds the scripts and gives the exit status as `check` does. Their errors go to standard error.
int for_each_solved_script(CommandWorld& files, const std::vector<std::string>& paths, const std::string& player,
                           StoryQuestion question, const std::function<void(const SolvedScript&)>& take);

// The same, with no solve.
int for_each_script(CommandWorld& files, const Inputs& inputs, const std::function<void(const CheckedFile&)>& take);

}  // namespace server
