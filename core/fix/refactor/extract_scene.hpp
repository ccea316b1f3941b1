#pragma once

#include "core/fix/fix.hpp"

namespace dlg {

// Moves what follows an option's first paragraph into a new scene at the end of the script, and jumps there and back.
// Nothing where there is no such body, or no jump could bring play back to where it went on. Reads the whole script.
std::optional<Fix> extract_scene(const Snapshot& snapshot, NodeRef option);

}  // namespace dlg
