#pragma once

// The words and places of a story: all that its program leaves out.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/machine/program.hpp"
#include "core/odds/graph.hpp"
#include "core/script/script_model.hpp"

namespace dlg {

// A place in SourceMap::scripts.
using ScriptId = std::uint32_t;

struct Location {
  ScriptId script = 0;
  Range range;
};

struct StepRef {
  ScriptId script = 0;
  StepId step = 0;

  auto operator<=>(const StepRef&) const = default;
};

struct StoryScript {
  // Its jumps are resolved from here.
  std::string path;
  // Its path from the settings file, or else from the script at hand. It is the same on every machine.
  std::string name;
  ModelPtr model;
  SceneId first_scene = 0;
  // By step, in rising order: its own operation, or else the mark before it.
  std::vector<OpId> ops;
  // By step: one for each of commands_of() a line, with nothing for one that does nothing that we know of.
  Rows<std::optional<CallId>> calls;

  const Flow& flow() const { return model->flow; }
  // The steps that happen at an operation: the first, and the one after the last.
  std::pair<StepId, StepId> steps_at(OpId op) const;
};

// Something that the game does and the program cannot: an undescribed command, or an unread paragraph.
struct Gap {
  StepRef step;
  std::optional<NodeRef> command;
  // The mark that it follows.
  OpId mark = 0;
  // Why the command counts as undescribed, as a clause.
  std::string reason;
  bool may_jump = false;
};

struct SourceMap {
  // First the script in which a run starts, and those that its jumps lead to, in the order in which they name them.
  std::vector<StoryScript> scripts;
  // By every path under which one was asked for.
  std::map<std::string, ScriptId, std::less<>> ids;
  // By KeyId.
  std::vector<std::string_view> keys;
  std::vector<Gap> gaps;
  // The jumps that are passed over.
  std::vector<StepRef> detours;
  // The paths that jumps name and that gave no script of this game.
  std::vector<std::string> unjoined;

  std::optional<ScriptId> find(std::string_view path) const;

  ScriptId script_of(SceneId scene) const;
  const Scene& scene(SceneId id) const;
  // The last step that has begun when the operation is reached.
  StepRef step_of(OpId op) const;
  const Step& step(StepRef at) const { return scripts[at.script].flow().steps[at.step]; }
  OpId op_of(StepRef at) const { return scripts[at.script].ops[at.step]; }
  SceneId scene_of(StepRef at) const { return scripts[at.script].first_scene + step(at).scene; }
  Location location_of(StepRef at) const { return {at.script, scripts[at.script].flow().range_of(at.step)}; }

  // "line 7", or "line 7 of act-2.dialogue.md" where there are several scripts.
  std::string place_in_words(Location place) const;
};

// Turns a story's locations into positions. Quickest when they come in order.
class Locator {
 public:
  Locator(const SourceMap& places, Encoding encoding) : places_(places), encoding_(encoding) {}

  PositionRange positions(Location place);
  // From 1.
  std::uint32_t line_of(Location place) {
    return positions({place.script, {place.range.begin, place.range.begin}}).begin.line + 1;
  }

 private:
  const SourceMap& places_;
  Encoding encoding_;
  ScriptId script_ = 0;
  PositionMap map_{places_.scripts[0].model->text, encoding_};
};

}  // namespace dlg
