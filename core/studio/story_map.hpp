#pragma once

// A story's scenes and the routes between them, with their odds: what the map panel, `dot` and `mermaid` all draw.

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/figures.hpp"

namespace dlg {

// In columns: a longer title or key is cut where it is drawn or listed.
constexpr std::size_t widest_map_name = 100;

struct MapScene {
  std::string anchor;
  std::string title;
  // Its heading, or the first thing that happens above every heading.
  Location place;
  Figure reached;
  // If a run can be written to end here.
  std::optional<Figure> ends;
  bool is_start = false;
  // False only where it is known that no run gets there.
  bool is_reachable = false;
};

struct MapRoute {
  // Places in the map's scenes.
  std::size_t from = 0;
  std::size_t to = 0;
  Figure taken;
  bool is_reachable = false;
};

struct StoryMap {
  // The names by which scenes are grouped, by ScriptId. Empty for a script that stands alone.
  std::vector<std::string> scripts;
  // In the story's order. What stands above every heading is a scene only if it does something or is jumped to.
  std::vector<MapScene> scenes;
  std::vector<MapRoute> routes;
  // What the figures rest on, a sentence each.
  std::vector<std::string> notes;
};

// The figures must have their details.
StoryMap map_of(const Figures& figures);

}  // namespace dlg
