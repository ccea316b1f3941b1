#pragma once

// A story's scenes and the routes between them, with their odds: what the map panel, `dot` and `mermaid` all draw.

#include <optional>
#include <string>
#include <vector>

#include "core/odds/story_odds.hpp"

namespace dlg {

// In columns: a longer title or key is cut where it is drawn or listed.
constexpr std::size_t widest_map_name = 100;

struct MapChance {
  double probability = 0;
  Footing footing = Footing::certain;
  // As format_chance() gives it.
  std::string figure;
};

struct MapScene {
  SceneId id = 0;
  std::string anchor;
  std::string title;
  Range range;
  MapChance reached;
  // If a run can be written to end here.
  std::optional<MapChance> ends;
  bool is_start = false;
  // In an estimate, a scene that no run happened to reach is reachable if a route leads to it.
  bool is_reachable = false;
};

struct MapRoute {
  // Places in the map's scenes.
  std::size_t from = 0;
  std::size_t to = 0;
  MapChance taken;
  bool is_reachable = false;
};

struct StoryMap {
  // In the script's order. What stands above every heading is a scene only if it does something or is jumped to.
  std::vector<MapScene> scenes;
  std::vector<MapRoute> routes;
  // What the figures rest on, a sentence each.
  std::vector<std::string> notes;
};

// A scene's heading, or the first thing that happens above every heading.
Range range_on_map(const Flow& flow, SceneId scene);

// The odds must have their details, and have been solved under that what-if.
StoryMap map_of(const Flow& flow, const StoryOdds& odds, const WhatIf& what_if = {});

}  // namespace dlg
