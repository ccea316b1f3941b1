#include "core/studio/story_map.hpp"

#include <algorithm>

#include "core/syntax/reading.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_named = 6;

std::string cut(std::string_view name) { return shorten(name, widest_map_name); }

std::string listed(const std::vector<std::string>& names) {
  return list_in_words(names, cut, names.size() > most_named ? " and " : ", ", most_named);
}

// A line that only declares a speaker does nothing.
std::optional<Range> first_act_above_headings(const Flow& flow) {
  for (StepId id = 1; id < flow.steps.size() && flow.steps[id].scene == 0; ++id) {
    if (const Step& step = flow.steps[id];
        step.kind != StepKind::line || !std::ranges::all_of(speech_of(step.node), is_spacing)) {
      return flow.range_of(id);
    }
  }
  return std::nullopt;
}

bool is_reachable(const Figures& figures, const Figure& chance) {
  return chance.may_happen() || (chance.is_assumed && figures.has_gaps());
}

// Gives each scene's place on the map, if it has one.
std::vector<std::optional<std::size_t>> add_scenes(const Figures& figures, StoryMap& map) {
  const Story& story = figures.story();
  std::vector<bool> is_entered(story.program.scenes.size());
  for (const Program::Route& route : story.program.routes) {
    is_entered[route.to] = true;
  }
  std::vector<std::optional<std::size_t>> places(is_entered.size());
  bool has_start = false;
  for (SceneId id = 0; id < places.size(); ++id) {
    const Scene& scene = story.places.scene(id);
    const ScriptId script = story.places.script_of(id);
    const std::optional<Range> range =
        scene.heading ? scene.heading->range() : first_act_above_headings(story.places.scripts[script].flow());
    if (!range && !is_entered[id]) {
      continue;
    }
    const Figure reached = figures.scene(id);
    const std::optional<Ending> ending = figures.ending(id);
    const bool is_start =
        script == 0 && story.program.scenes[id].start >= story.program.start.op && !std::exchange(has_start, true);
    places[id] = map.scenes.size();
    map.scenes.push_back({std::string(scene.anchor()),
                          scene.caption(),
                          {script, range.value_or(Range{})},
                          reached,
                          ending ? std::optional(ending->chance) : std::nullopt,
                          is_start,
                          is_reachable(figures, reached)});
  }
  return places;
}

template <typename Predicate>
bool has_figure(const StoryMap& map, const Predicate& is_such) {
  return std::ranges::any_of(map.routes, is_such, &MapRoute::taken) ||
         std::ranges::any_of(map.scenes, [&](const MapScene& scene) {
           return is_such(scene.reached) || (scene.ends && is_such(*scene.ends));
         });
}

void note_grounds(const Figures& figures, StoryMap& map) {
  const StudiedStory& story = figures.story();
  const Figure never = figures.never_ends();
  if (story.what_if.is_on()) {
    map.notes.push_back("What if: " + listed(story.what_if.in_words()) + ".");
  }
  for (const Overwrite& each : story.overwrites) {
    map.notes.push_back(each.message);
  }
  if (has_figure(map, [](const Figure& figure) { return figure.is_assumed; }) ||
      (never.value > 0 && never.is_assumed)) {
    map.notes.push_back("≈ because " + std::string(editor_settings_name) + " does not describe " +
                        listed(figures.undescribed()) + ".");
  }
  if (has_figure(map, [](const Figure& figure) { return figure.interval.has_value(); })) {
    map.notes.push_back("An estimate from " + format_count(figures.odds().runs) +
                        " runs, where a figure says about, under or over.");
  }
  if (never.value > 0) {
    map.notes.push_back("Runs that never end: " + never.text() + ".");
  }
}

void note_ways_out(const Figures& figures, std::vector<std::string>& notes) {
  const SourceMap& places = figures.story().places;
  std::size_t count = 0;
  for (const OddsWarning& warning : figures.warnings()) {
    if (warning.kind == "other-script" && ++count <= most_named) {
      notes.push_back("Not followed: the jump from " + cut(places.scene(places.scene_of(*warning.step)).caption()) +
                      " to " + cut(places.step(*warning.step).node.value()) + ", met in " +
                      figures.passed(places.op_of(*warning.step)).text() + " of runs.");
    }
  }
  if (count > most_named) {
    notes.push_back("Other jumps that are not followed: " + format_count(count - most_named) + ".");
  }
}

}  // namespace

StoryMap map_of(const Figures& figures) {
  const Story& story = figures.story();
  StoryMap map;
  for (const StoryScript& script :
       std::span(story.places.scripts).first(story.follows ? story.places.scripts.size() : 0)) {
    map.scripts.push_back(script.name);
  }
  const std::vector<std::optional<std::size_t>> places = add_scenes(figures, map);
  for (std::size_t number = 0; number < story.program.routes.size(); ++number) {
    if (const Program::Route& route = story.program.routes[number]; places[route.from]) {
      const Figure taken = figures.route(number);
      map.routes.push_back({*places[route.from], *places[route.to], taken, is_reachable(figures, taken)});
    }
  }
  note_grounds(figures, map);
  note_ways_out(figures, map.notes);
  return map;
}

}  // namespace dlg
