#pragma once

// What hovers say of a story's odds.

#include "core/ide/hover/markup.hpp"
#include "core/ide/odds/story_view.hpp"
#include "core/ide/viewpoint.hpp"

namespace dlg {

// Each says only as much as is solved.
void describe_scene_odds(const Viewpoint& from, const StoryView& story, NodeRef heading, Markup& markup);
void describe_condition_odds(const StoryView& story, NodeRef guard, Markup& markup);
void describe_option_odds(const StoryView& story, NodeRef option, Markup& markup);
void describe_jump_odds(const StoryView& story, NodeRef jump, Markup& markup);

}  // namespace dlg
