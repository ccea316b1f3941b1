#include "core/studio/script_map.hpp"

#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_crossings_named = 12;

std::string name_of(const Flow& flow, SceneId scene, ScriptId seen_from) {
  std::string name = shorten(flow.scenes[scene].caption(), widest_map_name);
  if (flow.scenes[scene].script != seen_from) {
    name.append(" in ").append(shorten(flow.script_name(scene), widest_map_name));
  }
  return name;
}

}  // namespace

StoryMap part_of_map(const StoryMap& whole, const Flow& flow, ScriptId script, const Flow& worded) {
  const SceneId top = flow.scenes_of(script).front();
  StoryMap part;
  std::vector<std::optional<std::size_t>> places;
  for (const MapScene& scene : whole.scenes) {
    places.emplace_back();
    if (flow.scenes[scene.id].script == script) {
      places.back() = part.scenes.size();
      MapScene& own = part.scenes.emplace_back(scene);
      own.title = worded.scenes[scene.id - top].caption();
      own.range = range_on_map(worded, scene.id - top);
    }
  }
  std::size_t crossings = 0;
  for (const MapRoute& route : whole.routes) {
    const std::optional<std::size_t> from = places[route.from];
    const std::optional<std::size_t> to = places[route.to];
    if (from && to) {
      part.routes.push_back({*from, *to, route.taken, route.is_reachable});
      continue;
    }
    if (to && route.is_reachable) {
      part.scenes[*to].is_start = true;
    }
    if ((from || to) && ++crossings <= most_crossings_named) {
      part.notes.push_back("From " + name_of(flow, whole.scenes[route.from].id, script) + " to " +
                           name_of(flow, whole.scenes[route.to].id, script) + ": " + route.taken.figure + " of runs.");
    }
  }
  if (crossings > most_crossings_named) {
    part.notes.push_back(
        "Other routes between this script and the rest: " + format_count(crossings - most_crossings_named) + ".");
  }
  part.notes.insert(part.notes.end(), whole.notes.begin(), whole.notes.end());
  return part;
}

}  // namespace dlg
