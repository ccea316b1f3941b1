#pragma once

// What lenses and hovers say of a story's odds.

#include "core/ide/markup.hpp"
#include "core/ide/solved_story.hpp"

namespace dlg {

struct SceneLens {
  Range heading;
  std::string title;
};

std::vector<SceneLens> scene_lenses(const Snapshot& snapshot, const SolvedStory& solved);

// Each says only as much as is solved.
void describe_scene_odds(const StoryView& story, NodeRef heading, Markup& markup);
void describe_condition_odds(const Snapshot& snapshot, const StoryView& story, NodeRef guard, Markup& markup);
void describe_option_odds(const StoryView& story, NodeRef option, Markup& markup);
void describe_jump_odds(const StoryView& story, NodeRef jump, Markup& markup);

}  // namespace dlg
