#pragma once

// What can follow what in a script. The flow lints, the solver, the player and the map all read this one graph.

#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/odds/draw.hpp"
#include "core/syntax/snapshot.hpp"

namespace dlg {

using StepId = std::uint32_t;
using SceneId = std::uint32_t;
using KeyId = std::uint32_t;
// A place in Flow::scripts, or 0 in a flow that is not joined.
using ScriptId = std::uint32_t;
using Ids = std::ranges::iota_view<std::uint32_t, std::uint32_t>;

enum class StepKind : std::uint8_t {
  heading,
  line,    // shows its speech and runs its commands
  branch,  // takes its first open arm: an if block, or the condition of a line or a jump
  menu,
  draw,
  jump,    // one that is taken
  detour,  // a jump that is passed over: to a script that is not joined, or to no scene
  ending,
};

struct Arm {
  // The option, marker or guard.
  NodeRef node;
  StepId target = 0;
  std::optional<KeyId> condition;
  // In a draw: a key or a number, or else an auto.
  std::optional<KeyId> weight_key;
  std::optional<double> weight;
};

struct Step {
  // An ending has none.
  NodeRef node;
  StepKind kind = StepKind::line;
  SceneId scene = 0;
  // Where play goes on; for a step with arms, when none can be taken.
  StepId next = 0;
  std::uint32_t first_arm = 0;
  std::uint32_t arm_count = 0;

  bool has_arms() const { return kind == StepKind::branch || kind == StepKind::menu || kind == StepKind::draw; }
};

struct Scene {
  // Nothing for a script's first scene, which is whatever stands above every heading.
  std::optional<NodeRef> heading;
  StepId start = 0;
  // If a run can be written to end here.
  std::optional<StepId> ending;
  ScriptId script = 0;

  std::string_view anchor() const { return heading ? heading->value() : ""; }
  std::string title() const;
  // For a table or a map, where it must not be empty.
  std::string caption() const;
};

struct NamedScript {
  // As it is shown. One script has one name, by whatever path it is found.
  std::string name;
  // Its jumps are resolved from here.
  std::string path;
  Snapshot snapshot;
};

// A script's steps come in document order, with its endings after them. A run starts at step 0.
struct Flow {
  // Of the first script, if several are joined.
  Snapshot snapshot;
  std::vector<Step> steps;
  std::vector<Arm> arms;
  std::vector<Scene> scenes;
  // The keys of conditions and weights.
  std::vector<std::string_view> keys;
  // Empty unless it follows jumps to other scripts. Their steps and scenes then come in this order.
  std::vector<NamedScript> scripts;

  std::span<const Arm> arms_of(const Step& step) const {
    return std::span(arms).subspan(step.first_arm, step.arm_count);
  }
  bool is_joined() const { return !scripts.empty(); }
  // Of the script that holds a scene. The name is empty unless the flow is joined.
  std::string_view script_name(SceneId scene) const;
  const Snapshot& snapshot_of(SceneId scene) const;
  Ids scenes_of(ScriptId script) const;
  // They may be followed by endings of other scripts.
  Ids steps_of(ScriptId script) const;
  // The scene that a jump to the anchor reaches in the first script.
  std::optional<SceneId> find_scene(std::string_view anchor) const;
  // Adds the step if the scene has none yet.
  StepId ending_of(SceneId scene);
};

// The lines, from 1, of a flow's nodes. Quickest when they come in order.
class FlowLines {
 public:
  explicit FlowLines(const Flow& flow) : flow_(flow), positions_(flow.snapshot, Encoding::utf8) {}

  // The node is the step's, or one of its arms'.
  std::uint32_t line_of(const Step& step, NodeRef node);

 private:
  const Flow& flow_;
  ScriptId script_ = 0;
  PositionMap positions_;
};

// Incomplete, though sound, if it is asked to stop.
Flow flow_of(const Snapshot& snapshot, const std::stop_token& stop = {});

// The commands that a line runs, in order.
std::vector<NodeRef> commands_of(NodeRef line);

}  // namespace dlg
