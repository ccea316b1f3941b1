#pragma once

#include "core/odds/story.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/inputs.hpp"

namespace server {

struct LoadedStory {
  Input input;
  dlg::Story story;
  dlg::WhatIf what_if;
  // The command's exit status, if nothing else goes wrong.
  int status = exit_success;
};

// Reads a story's scripts with their settings, and prints their errors on standard error. Throws, with a message for
// the user, if a script cannot be read or joined, or the what-if does not fit.
LoadedStory load_story(const StoryOptions& options);
// The same for the script alone, whatever start its settings name.
LoadedStory load_script(const StoryOptions& options);

}  // namespace server
