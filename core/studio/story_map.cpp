#include "core/studio/story_map.hpp"

#include <algorithm>

#include "core/odds/routes.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_named = 6;

// A line that only declares a speaker does nothing.
std::optional<Range> first_act_above_headings(const Flow& flow) {
  for (const Step& step : flow.steps) {
    if (step.scene != 0 || step.kind == StepKind::ending) {
      break;
    }
    if (step.kind != StepKind::line || !std::ranges::all_of(speech_of(step.node), is_spacing)) {
      return step.node.range();
    }
  }
  return std::nullopt;
}

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most_named); ++i) {
    text += (i == 0 ? "" : ", ") + shorten(names[i], widest_map_name);
  }
  return names.size() > most_named ? text + " and " + format_count(names.size() - most_named) + " more" : text;
}

MapChance chance_of(double probability, Footing footing, bool exact) {
  return {probability, footing, format_chance(probability, footing, exact)};
}

bool has_exact_routes(const StoryOdds& odds) { return odds.exact && (!odds.details || odds.details->exact); }

// From the scene `first` on.
std::vector<MapScene> scenes_of(const Flow& flow, const StoryOdds& odds, SceneId first, SceneId start) {
  const std::vector<bool> has_route = reachable_from(route_graph(flow), {flow.scenes[start].start});
  std::vector<MapScene> scenes;
  for (SceneId id = first; id < flow.scenes.size(); ++id) {
    const Scene& scene = flow.scenes[id];
    // Nothing leads to what stands above every heading.
    const MapChance reached = id == start || id == 0
                                  ? chance_of(id == start ? 1 : 0, Footing::certain, true)
                                  : chance_of(odds.scenes[id], odds.footing(scene.start), odds.exact);
    scenes.push_back(
        {.anchor = std::string(scene.anchor()),
         .title = scene.caption(),
         .range = scene.heading ? scene.heading->range() : first_act_above_headings(flow).value_or(Range{}),
         .reached = reached,
         .is_start = id == start,
         .is_reachable = reached.probability > 0 || (!odds.exact && has_route[scene.start])});
  }
  for (const EndingOdds& ending : odds.endings) {
    if (ending.scene >= first) {
      scenes[ending.scene - first].ends =
          chance_of(ending.probability, odds.footing(*flow.scenes[ending.scene].ending), odds.exact);
    }
  }
  return scenes;
}

// A route is no less sure than the scene that it leads to, but a certain scene may be entered by any of several.
Footing route_footing(const MapScene& from, const MapScene& to, std::size_t ways_in, const StoryOdds& odds) {
  if (from.reached.footing == Footing::certain && from.reached.probability == 0) {
    return Footing::certain;
  }
  return to.reached.footing == Footing::certain && (ways_in > 1 || to.is_start) ? odds.footing() : to.reached.footing;
}

std::vector<MapRoute> routes_of(const std::vector<MapScene>& scenes, const StoryOdds& odds, SceneId first) {
  std::vector<RouteOdds> written = odds.details ? odds.details->routes : std::vector<RouteOdds>();
  std::erase_if(written, [&](const RouteOdds& route) { return route.from < first; });
  std::vector<std::size_t> ways_in(scenes.size());
  for (const RouteOdds& route : written) {
    ++ways_in[route.to - first];
  }
  const bool exact = has_exact_routes(odds);
  std::vector<MapRoute> routes;
  for (const RouteOdds& route : written) {
    const std::size_t from = route.from - first;
    const std::size_t to = route.to - first;
    const bool may_be_missed = !exact && scenes[from].is_reachable && scenes[to].is_reachable;
    routes.push_back({from, to,
                      chance_of(route.probability, route_footing(scenes[from], scenes[to], ways_in[to], odds), exact),
                      route.probability > 0 || may_be_missed});
  }
  return routes;
}

bool shows_assumed_figure(const StoryMap& map) {
  const auto is_assumed = [](const MapChance& chance) { return chance.footing == Footing::assumed; };
  return std::ranges::any_of(map.routes, is_assumed, &MapRoute::taken) ||
         std::ranges::any_of(map.scenes, [&](const MapScene& scene) {
           return is_assumed(scene.reached) || (scene.ends && is_assumed(*scene.ends));
         });
}

std::vector<std::string> notes_on(const StoryMap& map, const StoryOdds& odds, const WhatIf& what_if) {
  std::vector<std::string> notes;
  std::vector<std::string> supposed;
  if (!what_if.anchor().empty()) {
    supposed.push_back("from #" + std::string(what_if.anchor()));
  }
  for (const auto& [key, value] : what_if.settings) {
    supposed.push_back(std::string(key).append(" = ").append(value));
  }
  if (!supposed.empty()) {
    notes.push_back("What if: " + listed(supposed) + ".");
  }
  if (shows_assumed_figure(map) || (odds.never_ends > 0 && odds.footing() == Footing::assumed)) {
    notes.push_back("≈ because " + std::string(editor_settings_name) + " does not describe " +
                    listed(odds.assumptions) + ".");
  }
  if (!odds.exact) {
    notes.push_back("An estimate from " + format_count(odds.runs) + " runs, within " + format_percent(odds.margin) +
                    ".");
  } else if (!has_exact_routes(odds)) {
    notes.emplace_back("The chances on the routes are estimates.");
  }
  if (odds.never_ends > 0) {
    notes.push_back("Runs that never end: " + format_chance(odds.never_ends, odds.footing(), odds.exact) + ".");
  }
  return notes;
}

}  // namespace

StoryMap map_of(const Flow& flow, const StoryOdds& odds, const WhatIf& what_if) {
  const SceneId first = first_act_above_headings(flow) ? 0 : 1;
  StoryMap map;
  if (first < flow.scenes.size()) {
    map.scenes = scenes_of(flow, odds, first, flow.find_scene(what_if.anchor()).value_or(first));
    map.routes = routes_of(map.scenes, odds, first);
  }
  map.notes = notes_on(map, odds, what_if);
  return map;
}

}  // namespace dlg
