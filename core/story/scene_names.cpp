#include "core/story/scene_names.hpp"

#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/hash.hpp"
#include "core/text/wording.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// Scenes are numbered within their script, up to the last lines of each search.
std::optional<SceneId> scene_called(const Flow& flow, std::string_view name) {
  const std::optional<SceneId> scene = flow.find_scene(name);
  const std::string anchor = anchor_of(name);
  return scene || anchor.empty() ? scene : flow.find_scene(anchor);
}

[[noreturn]] void refuse_anchor(const Story& story, std::optional<ScriptId> script, std::string_view anchor) {
  std::vector<std::string_view> anchors;
  for (ScriptId id = 0; id < story.places.scripts.size(); ++id) {
    for (const Scene& scene : story.places.scripts[id].flow().scenes) {
      if (script.value_or(id) == id && scene.heading) {
        anchors.push_back(scene.anchor());
      }
    }
  }
  const std::string holder = story.places.scripts.size() == 1 ? "This script"
                             : script                         ? story.places.scripts[*script].name
                                                              : "This story";
  throw WhatIfMistake(holder + " has no scene with the anchor #" + excerpt(anchor) + "." + suggestion(anchor, anchors));
}

// 0 for a scene without lines. The top takes the script's first line, wherever that is.
std::uint32_t opening_of(const ScriptModel& model, SceneId scene) {
  const std::span<const Line> lines = model.lines.from(model.flow.scenes[scene].start);
  const bool has_line = !lines.empty() && (scene == 0 || model.flow.steps[lines[0].step].scene == scene);
  return has_line ? hash_bits(plain_text(lines[0].words(model.flow)), 14) : 0;
}

std::optional<SceneId> pinned_in(const ScriptModel& model, const ScenePin& pin) {
  const auto opens_alike = [&](SceneId scene) { return pin.opening != 0 && opening_of(model, scene) == pin.opening; };
  const auto count = static_cast<SceneId>(model.flow.scenes.size());
  const bool has_place = count == pin.scenes && pin.number < count;
  if (pin.number == 0 || (has_place && opens_alike(pin.number))) {
    return pin.number;
  }
  if (const std::optional<SceneId> scene = pin.anchor.empty() ? std::nullopt : model.flow.find_scene(pin.anchor)) {
    return scene;
  }
  std::vector<SceneId> alike;
  for (SceneId scene = 1; scene < count; ++scene) {
    if (opens_alike(scene)) {
      alike.push_back(scene);
    }
  }
  return alike.size() == 1 ? std::optional(alike[0]) : has_place ? std::optional(pin.number) : std::nullopt;
}

// The script that is most like the one that was pinned, now that none has its name.
std::optional<ScriptId> renamed_script(const Story& story, const ScenePin& pin) {
  std::optional<ScriptId> best = pin.number == 0 ? std::optional(story.at_hand) : std::nullopt;
  int most = pin.number == 0 ? 1 : 0;
  for (ScriptId id = 0; id < story.places.scripts.size(); ++id) {
    const ScriptModel& model = *story.places.scripts[id].model;
    const std::optional<SceneId> scene = model.flow.find_scene(pin.anchor);
    if (!scene) {
      continue;
    }
    const int likeness = (opening_of(model, *scene) == pin.opening ? 2 : 0) +
                         (model.flow.scenes.size() == pin.scenes && *scene == pin.number ? 1 : 0);
    if (likeness > most) {
      best = id;
      most = likeness;
    }
  }
  return best;
}

}  // namespace

std::string_view script_in(std::string_view from) {
  const std::string_view file = split_target(from).file;
  return has_script_suffix(file) ? file : "";
}

SceneId find_named(const Story& story, std::optional<ScriptId> script, std::string_view from) {
  const std::string_view file = script_in(from);
  if (!file.empty() && !script) {
    throw WhatIfMistake(story.follows ? "This story has no script " + in_quotes(file) + "."
                                      : "No start is named under [story], so a run stays in one script, and " +
                                            in_quotes(file) + " is not this one.");
  }
  from.remove_prefix(file.size());
  from.remove_prefix(from.starts_with('#') ? 1 : 0);
  const std::vector<StoryScript>& scripts = story.places.scripts;
  const StoryScript& nearest = scripts[script.value_or(story.at_hand)];
  if (const std::optional<SceneId> scene = scene_called(nearest.flow(), from)) {
    return nearest.first_scene + *scene;
  }
  std::vector<SceneId> found;
  for (ScriptId id = 0; !script && id < scripts.size(); ++id) {
    if (const std::optional<SceneId> scene = scene_called(scripts[id].flow(), from)) {
      found.push_back(scripts[id].first_scene + *scene);
    }
  }
  if (found.empty()) {
    refuse_anchor(story, script, from);
  }
  if (found.size() > 1) {
    const auto full_name = [&](SceneId scene) {
      return scripts[story.places.script_of(scene)].name + "#" + excerpt(story.places.scene(scene).anchor());
    };
    throw WhatIfMistake("Several scripts have that scene. Name one: " + list_in_words(found, full_name, " or ") + ".");
  }
  return found[0];
}

ScenePin pin_of(const Story& story, SceneId scene, const std::optional<ScenePin>& earlier) {
  const StoryScript& script = story.places.scripts[story.places.script_of(scene)];
  const SceneId number = scene - script.first_scene;
  const std::string_view anchor = script.flow().scenes[number].anchor();
  const bool keeps_anchor = earlier && script.flow().find_scene(anchor) != number;
  return {script.name, keeps_anchor ? earlier->anchor : std::string(anchor), number,
          static_cast<std::uint32_t>(script.flow().scenes.size()), opening_of(*script.model, number)};
}

SceneId find_pinned(const Story& story, std::optional<ScriptId> script, const ScenePin& pin) {
  script = script ? script : renamed_script(story, pin);
  const std::optional<SceneId> scene = script ? pinned_in(*story.places.scripts[*script].model, pin) : std::nullopt;
  if (!scene) {
    refuse_anchor(story, script, pin.anchor);
  }
  return story.places.scripts[*script].first_scene + *scene;
}

}  // namespace dlg
