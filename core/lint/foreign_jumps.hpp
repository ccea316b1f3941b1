#pragma once

// Jumps that are written as in Ink, `-> the_shop`, or as in Twine, `[[Go in|The Shop]]`. Prose has arrows and brackets
// too, so only those that name one of the script's scenes count.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/script/flow.hpp"

namespace dlg {

void find_foreign_jumps(const Flow& flow, std::vector<Diagnostic>& found);

// The same jump as DialogueDown writes it. Nothing unless it leads to a scene or ends the run.
std::optional<std::string> jump_meant_by(std::string_view written,
                                         const std::function<bool(std::string_view anchor)>& has_scene);

}  // namespace dlg
