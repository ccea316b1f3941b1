#include "core/story/named_place.hpp"

#include "core/game/rule_syntax.hpp"
#include "core/story/scene_names.hpp"

namespace dlg {

StepRef step_on_line(const Story& story, ScriptId script, std::uint32_t line) {
  const StoryScript& source = story.places.scripts[script];
  const Snapshot& text = source.model->text;
  const Range row{text.offset({line, 0}, Encoding::utf8), text.offset({line + 1, 0}, Encoding::utf8)};
  // What is said comes before a jump after it, and a jump before the arm that holds it.
  std::optional<std::pair<int, StepId>> best;
  for (StepId id = 0; id < source.ops.size(); ++id) {
    const Step& step = source.flow().steps[id];
    if (step.kind == StepKind::top || step.kind == StepKind::join || step.is_fork()) {
      continue;
    }
    const Range range = source.flow().range_of(id);
    const bool is_arm = step.kind == StepKind::arm;
    if (range.begin < row.end && (is_arm ? range.begin >= row.begin : range.end > row.begin)) {
      const bool is_silent = step.kind == StepKind::line && step.node.has(Flag::control);
      const std::pair found(is_arm ? 3 : is_silent ? 2 : step.kind == StepKind::jump ? 1 : 0, id);
      best = std::min(found, best.value_or(found));
    }
  }
  if (!best) {
    throw WhatIfMistake("Nothing is played on line " + std::to_string(line + 1) + " of " + excerpt(source.name) + ".");
  }
  return {script, best->second};
}

StepRef step_named(const Story& story, ScriptId script, std::string_view within) {
  if (within.starts_with(':')) {
    const Value line = read_whole(within.substr(1)).value_or(0);
    if (line < 1 || line > std::numeric_limits<std::int32_t>::max()) {
      throw WhatIfMistake("There is no line " + excerpt(within.substr(1)) + ". Lines count from 1.");
    }
    return step_on_line(story, script, static_cast<std::uint32_t>(line - 1));
  }
  return {script, story.places.scene(find_named(story, script, within)).start};
}

}  // namespace dlg
