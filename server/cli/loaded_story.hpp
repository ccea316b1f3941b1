#pragma once

#include "core/odds/story.hpp"
#include "server/cli/commands.hpp"

namespace server {

struct LoadedStory {
  dlg::Story story;
  dlg::WhatIf what_if;
  // The command's exit status, if nothing else goes wrong.
  int status = exit_success;
};

// Reads a script with its settings, and prints their errors on standard error. Throws, with a message for the user,
// if the script cannot be read or the what-if does not fit it.
LoadedStory load_story(const StoryOptions& options);

}  // namespace server
