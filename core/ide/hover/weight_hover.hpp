#pragma once

#include <vector>

#include "core/ide/hover/markup.hpp"
#include "core/ide/odds/solved_story.hpp"

namespace dlg {

// Leads with the option's probability, and then shows its whole draw. `path` ends in the weight.
void describe_weight(const Snapshot& snapshot, const std::vector<NodeRef>& path, const StoryView& story,
                     Markup& markup);

}  // namespace dlg
