#pragma once

// The odds that an editor shows beside the text, without being asked.

#include <functional>
#include <string>
#include <vector>

#include "core/ide/odds/solved_story.hpp"

namespace dlg {

struct InlayHint {
  Offset offset = 0;
  std::string label;
};

// The true odds after each weight in the range whose odds differ from what is written, in order. `solve` is
// called only for a weight that commands change, and nothing is said of that draw if it gives nothing.
std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, Range range, const WhatIf& what_if = {},
                                   const std::function<std::optional<SolvedStory>()>& solve = {});

struct SceneLens {
  Range heading;
  std::string title;
};

std::vector<SceneLens> scene_lenses(const Snapshot& snapshot, const SolvedStory& solved);

}  // namespace dlg
