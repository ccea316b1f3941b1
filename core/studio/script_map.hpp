#pragma once

#include "core/studio/story_map.hpp"

namespace dlg {

// One script's part of a story's map. The routes into and out of it become notes, and where runs come in is a start.
// Titles and ranges come from `worded`, the flow of that script alone in a version that differs only in its wording.
StoryMap part_of_map(const StoryMap& whole, const Flow& flow, ScriptId script, const Flow& worded);

}  // namespace dlg
