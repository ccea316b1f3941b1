#pragma once

// The odds that an editor shows beside the text, without being asked.

#include <functional>
#include <string>
#include <vector>

#include "core/ide/odds/story_view.hpp"

namespace dlg {

struct InlayHint {
  Offset offset = 0;
  std::string label;
};

// The true odds after each weight in the range whose odds differ from what is written, in order. `solve` is called
// only for a draw whose odds depend on the story, and nothing is said of that draw if no run comes there.
std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, Range range, const WhatIf& what_if = {},
                                   const std::function<StoryView()>& solve = {});

struct SceneLens {
  Range heading;
  std::string title;
};

// The story is solved, unless the settings cannot be read.
std::vector<SceneLens> scene_lenses(const Snapshot& snapshot, const StoryView& story);

// A run starts at an anchor, so this leaves out each heading that lacks one of its own.
std::vector<NodeRef> start_headings(const Snapshot& snapshot);

}  // namespace dlg
