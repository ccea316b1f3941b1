#include "core/story/source_map.hpp"

#include <algorithm>

namespace dlg {

std::pair<StepId, StepId> StoryScript::steps_at(OpId op) const {
  const auto [first, last] = std::ranges::equal_range(ops, op);
  return {first - ops.begin(), last - ops.begin()};
}

std::optional<ScriptId> SourceMap::find(std::string_view path) const {
  const auto found = ids.find(path);
  return found != ids.end() ? std::optional(found->second) : std::nullopt;
}

ScriptId SourceMap::script_of(SceneId scene) const {
  return std::ranges::upper_bound(scripts, scene, {}, &StoryScript::first_scene) - scripts.begin() - 1;
}

const Scene& SourceMap::scene(SceneId id) const {
  const StoryScript& script = scripts[script_of(id)];
  return script.flow().scenes[id - script.first_scene];
}

StepRef SourceMap::step_of(OpId op) const {
  const auto script =
      std::ranges::upper_bound(scripts, op, {}, [](const StoryScript& each) { return each.ops.front(); }) - 1;
  return {static_cast<ScriptId>(script - scripts.begin()), script->steps_at(op).second - 1};
}

std::string SourceMap::place_in_words(Location place) const {
  return "line " + std::to_string(Locator(*this, Encoding::utf8).line_of(place)) +
         (scripts.size() > 1 ? " of " + scripts[place.script].name : "");
}

PositionRange Locator::positions(Location place) {
  if (place.script != script_) {
    script_ = place.script;
    map_ = PositionMap(places_.scripts[script_].model->text, encoding_);
  }
  return map_.positions(place.range);
}

}  // namespace dlg
