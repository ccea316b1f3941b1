#pragma once

// A story's map as text for other programs to draw.

#include <string>

#include "core/studio/story_map.hpp"

namespace dlg {

std::string to_dot(const StoryMap& map);
std::string to_mermaid(const StoryMap& map);

}  // namespace dlg
