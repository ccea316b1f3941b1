#pragma once

#include <string>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// A scene, with the scenes of lower levels under it.
struct Section {
  std::string title;
  std::string anchor;
  Range heading;
  Range whole;
  // How many sections are around it.
  std::size_t depth = 0;
};

// In document order. A heading without words ends the section before it, and has none of its own.
std::vector<Section> outline(const Snapshot& snapshot);

}  // namespace dlg
