#pragma once

#include <string>

#include "core/world/paths.hpp"
#include "core/world/world.hpp"

namespace dlg {

// One script, and the game as seen from it. The project holds the script among its open ones.
struct Viewpoint {
  const World& world;
  const std::string& path;

  const Snapshot& snapshot() const { return world.open.at(path); }
  // Whether a path is one of the game's scripts, or would be if it existed.
  bool is_script(const std::string& other) const { return has_script_suffix(other) || world.open.contains(other); }
};

}  // namespace dlg
