#pragma once

// All that a run can meet in one script, in document order. A story's program is made from the flows of its scripts.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

using StepId = std::uint32_t;
// Counted in one script for a flow, and through all its scripts for a story.
using SceneId = std::uint32_t;

enum class StepKind : std::uint8_t {
  top,
  heading,
  line,    // shows its speech and runs its commands
  jump,    // wherever it leads
  unread,  // a paragraph that is past a limit
  // A fork is followed by its arms, each with its own steps, and then by the join at which they meet.
  branch,  // takes its first open arm: an if block, or the condition of a line or a jump
  menu,
  draw,
  arm,  // its node is an option, a marker or a guard
  join,
};

struct Step {
  // The top and an unread paragraph have none.
  NodeRef node;
  StepKind kind = StepKind::line;
  SceneId scene = 0;
  // For a fork, its join. For an arm, the next arm or else the join. For an unread paragraph, its number.
  StepId end = 0;
  // For an arm.
  StepId fork = 0;

  bool is_fork() const { return kind == StepKind::branch || kind == StepKind::menu || kind == StepKind::draw; }
};

struct Scene {
  // Nothing for a script's first scene, which is whatever stands above every heading.
  std::optional<NodeRef> heading;
  StepId start = 0;

  std::string_view anchor() const { return heading ? heading->value() : ""; }
  std::string title() const;
  // For a table or a map, where it must not be empty.
  std::string caption() const;
};

// It points into its snapshot, which must outlive it.
struct Flow {
  std::vector<Step> steps;
  std::vector<Scene> scenes;
  std::vector<Range> unread;
  // The scene that a jump to each anchor reaches. The empty one is the top.
  std::unordered_map<std::string_view, SceneId> anchors;
  // Sorted: the headings, jumps and arms, and the arms' conditions.
  std::vector<std::pair<Place, StepId>> landmarks;

  std::vector<StepId> arms_of(StepId fork) const;
  Range range_of(StepId step) const;
  std::optional<SceneId> find_scene(std::string_view anchor) const;
  // For a landmark in any version of the script that has the same summaries.
  std::optional<StepId> step_at(NodeRef node) const;
};

Flow flow_of(const Snapshot& snapshot);

// Of an arm's node.
std::optional<NodeRef> condition_of(NodeRef arm);
// A marker that lacks its condition is false.
bool is_never_taken(NodeRef arm);

}  // namespace dlg
