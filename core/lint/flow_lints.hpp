#pragma once

#include <functional>
#include <vector>

#include "core/story/story.hpp"

namespace dlg {

// Whether it is proved that no run passes a mark. Asking may take a solve.
using IsImpossible = std::function<bool(OpId mark)>;

using FlowFindings = std::vector<std::optional<std::vector<Diagnostic>>>;

// `unreachable`, `falls-through` and `endless-loop`, before any setting or ignore comment is applied. They come by
// script, with nothing for a script that no route enters from the starts.
FlowFindings flow_lints(const Story& story, std::vector<OpId> starts, const IsImpossible& is_impossible);

}  // namespace dlg
