// A story with only what it takes to play it, for a page that goes to strangers.
#pragma once

#include <string>

#include "core/story/story.hpp"
#include "core/studio/bundle.hpp"

namespace dlg {

struct Draft {
  // The scripts that a run can come to, with no comment, front matter, ignored block or link's address, and the parts
  // of their settings that a run reads.
  Bundle files;
  // The place of the first script, and how the story goes on from there.
  std::string start;
  Scope scope = Scope::story;
};

// The story must have no what-if. Throws std::invalid_argument if the draft would not play as the story does.
Draft draft_of(const Story& story, Scope scope);

// Its first heading, or else its first script's name.
std::string title_of(const Story& story);

}  // namespace dlg
