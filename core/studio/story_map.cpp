#include "core/studio/story_map.hpp"

#include <algorithm>
#include <span>

#include "core/odds/routes.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_named = 6;

// A line that only declares a speaker does nothing.
std::optional<Range> first_act_above_headings(const Flow& flow, SceneId top) {
  for (const Step& step : std::span(flow.steps).subspan(flow.scenes[top].start)) {
    if (step.scene != top || step.kind == StepKind::ending) {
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

// By scene: its place on the map, if it has one.
using Places = std::vector<std::optional<std::size_t>>;

std::span<const RouteOdds> written_routes(const StoryOdds& odds) {
  return odds.details ? odds.details->routes : std::span<const RouteOdds>();
}

Places places_of(const Flow& flow, const StoryOdds& odds) {
  std::vector<bool> is_entered(flow.scenes.size());
  for (const RouteOdds& route : written_routes(odds)) {
    is_entered[route.to] = true;
  }
  Places places(flow.scenes.size());
  std::size_t count = 0;
  for (SceneId id = 0; id < flow.scenes.size(); ++id) {
    if (flow.scenes[id].heading || is_entered[id] || first_act_above_headings(flow, id)) {
      places[id] = count++;
    }
  }
  return places;
}

MapChance chance_of_step(const StoryOdds& odds, StepId step) {
  return chance_of(odds.details ? odds.details->passed[step] : 0, odds.footing(step), has_exact_routes(odds));
}

MapChance chance_of_scene(const Flow& flow, const StoryOdds& odds, SceneId id) {
  const Scene& scene = flow.scenes[id];
  if (scene.heading) {
    return chance_of(odds.scenes[id], odds.footing(scene.start), odds.exact);
  }
  // Only a jump that names a script leads to what stands above every heading.
  return flow.is_joined() ? chance_of_step(odds, scene.start) : chance_of(0, Footing::certain, true);
}

std::vector<MapScene> scenes_of(const Flow& flow, const StoryOdds& odds, const Places& places, SceneId start) {
  const std::vector<bool> has_route = reachable_from(route_graph(flow), {flow.scenes[start].start});
  std::vector<MapScene> scenes;
  for (SceneId id = 0; id < flow.scenes.size(); ++id) {
    if (!places[id]) {
      continue;
    }
    const Scene& scene = flow.scenes[id];
    const MapChance reached = id == start ? chance_of(1, Footing::certain, true) : chance_of_scene(flow, odds, id);
    scenes.push_back(
        {.id = id,
         .anchor = std::string(scene.anchor()),
         .title = scene.caption() + (scene.script > 0 ? " (" + std::string(flow.script_name(id)) + ")" : ""),
         .range = range_on_map(flow, id),
         .reached = reached,
         .is_start = id == start,
         .is_reachable = reached.probability > 0 || (!odds.exact && has_route[scene.start])});
  }
  for (const EndingOdds& ending : odds.endings) {
    if (const std::optional<std::size_t> place = places[ending.scene]) {
      scenes[*place].ends = chance_of(ending.probability, odds.footing(*flow.scenes[ending.scene].ending), odds.exact);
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

std::vector<MapRoute> routes_of(const std::vector<MapScene>& scenes, const StoryOdds& odds, const Places& places) {
  std::vector<RouteOdds> written(written_routes(odds).begin(), written_routes(odds).end());
  std::erase_if(written, [&](const RouteOdds& route) { return !places[route.from]; });
  std::vector<std::size_t> ways_in(scenes.size());
  for (const RouteOdds& route : written) {
    ++ways_in[*places[route.to]];
  }
  const bool exact = has_exact_routes(odds);
  std::vector<MapRoute> routes;
  for (const RouteOdds& route : written) {
    const std::size_t from = *places[route.from];
    const std::size_t to = *places[route.to];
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

void note_ways_out(const Flow& flow, const StoryOdds& odds, std::vector<std::string>& notes) {
  std::size_t count = 0;
  for (const Surprise& surprise : odds.surprises) {
    if (surprise.kind == Surprise::Kind::other_script && ++count <= most_named) {
      const Step& jump = flow.steps[surprise.step];
      notes.push_back("Not followed: the jump from " + shorten(flow.scenes[jump.scene].caption(), widest_map_name) +
                      " to " + shorten(jump.node.value(), widest_map_name) + ", met in " +
                      chance_of_step(odds, surprise.step).figure + " of runs.");
    }
  }
  if (count > most_named) {
    notes.push_back("Other jumps that are not followed: " + format_count(count - most_named) + ".");
  }
}

}  // namespace

Range range_on_map(const Flow& flow, SceneId scene) {
  const std::optional<NodeRef>& heading = flow.scenes[scene].heading;
  return heading ? heading->range() : first_act_above_headings(flow, scene).value_or(Range{});
}

StoryMap map_of(const Flow& flow, const StoryOdds& odds, const WhatIf& what_if) {
  const Places places = places_of(flow, odds);
  const SceneId first = places[0] ? 0 : 1;
  StoryMap map;
  if (first < flow.scenes.size()) {
    map.scenes = scenes_of(flow, odds, places, flow.find_scene(what_if.anchor()).value_or(first));
    map.routes = routes_of(map.scenes, odds, places);
  }
  map.notes = notes_on(map, odds, what_if);
  note_ways_out(flow, odds, map.notes);
  return map;
}

}  // namespace dlg
