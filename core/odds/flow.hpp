#pragma once

// What can follow what in a script. The flow lints, the solver, the player and the map all read this one graph.

#include <cstdint>
#include <optional>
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

enum class StepKind : std::uint8_t {
  heading,
  line,    // shows its speech and runs its commands
  branch,  // takes its first open arm: an if block, or the condition of a line or a jump
  menu,
  draw,
  jump,    // one that is taken
  detour,  // a jump that is passed over: to another script, or to no scene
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
  // Nothing for scene 0, which is whatever stands above every heading.
  std::optional<NodeRef> heading;
  StepId start = 0;
  // If a run can be written to end here.
  std::optional<StepId> ending;

  std::string_view anchor() const { return heading ? heading->value() : ""; }
  std::string title() const;
  // For a table or a map, where it must not be empty.
  std::string caption() const;
};

// Steps come in document order, with the endings last. A run starts at step 0.
struct Flow {
  Snapshot snapshot;
  std::vector<Step> steps;
  std::vector<Arm> arms;
  std::vector<Scene> scenes;
  // The keys of conditions and weights.
  std::vector<std::string_view> keys;

  std::span<const Arm> arms_of(const Step& step) const {
    return std::span(arms).subspan(step.first_arm, step.arm_count);
  }
  // The scene that a jump to the anchor reaches.
  std::optional<SceneId> find_scene(std::string_view anchor) const;
};

// Incomplete, though sound, if it is asked to stop.
Flow flow_of(const Snapshot& snapshot, const std::stop_token& stop = {});

// The commands that a line runs, in order.
std::vector<NodeRef> commands_of(NodeRef line);

}  // namespace dlg
