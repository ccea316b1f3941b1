#include "core/odds/flow.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/odds/choice.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/syntax/walk.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// Builds from the top down, keeping the loose ends that the next step will take up.
class FlowBuilder : public BlockVisitor {
 public:
  explicit FlowBuilder(const Snapshot& snapshot) : flow_{.snapshot = snapshot, .scenes = {Scene{}}} {
    flow_.steps.reserve(snapshot.chunks.size() * 3 / 2);
  }

  void enter(NodeRef container) override {
    if (container.is(Kind::option)) {
      start_option(OptionHead(container));
    } else {
      forks_.push_back(
          {container, container.is(Kind::list) ? std::optional(add(StepKind::menu, container)) : std::nullopt});
    }
  }

  void leave(NodeRef container, Range /*whole*/) override {
    if (!container.is(Kind::option)) {
      close_fork();
    }
  }

  void visit(NodeRef leaf) override {
    if (leaf.is(Kind::marker)) {
      start_branch(leaf);
    } else if (leaf.is(Kind::line)) {
      add_line(leaf);
    } else if (leaf.is(Kind::heading) && leaf.has(Flag::scene)) {
      anchors_.try_emplace(leaf.value(), flow_.scenes.size());
      flow_.scenes.push_back({leaf, static_cast<StepId>(flow_.steps.size())});
      add(StepKind::heading, leaf);
    }
  }

  Flow finish() && {
    const auto last_scene = static_cast<SceneId>(flow_.scenes.size() - 1);
    const auto written = static_cast<StepId>(flow_.steps.size());
    tie_to(flow_.ending_of(last_scene));
    for (StepId id = 0; id < written; ++id) {
      if (flow_.steps[id].kind == StepKind::jump) {
        aim_jump(id);
      }
    }
    return std::move(flow_);
  }

 private:
  // A step's `next`, or the target of an empty arm.
  struct LooseEnd {
    std::uint32_t index = 0;
    bool is_arm = false;
  };

  // A list, a quote or a condition. A quote has a step only once it shows a marker.
  struct Fork {
    NodeRef node;
    std::optional<StepId> step;
    std::vector<Arm> arms;
    std::vector<LooseEnd> finished_ends;
  };

  StepId add(StepKind kind, NodeRef node) {
    const auto id = static_cast<StepId>(flow_.steps.size());
    tie_to(id);
    flow_.steps.push_back({node, kind, static_cast<SceneId>(flow_.scenes.size() - 1)});
    ends_.push_back({id});
    return id;
  }

  void tie_to(StepId id) {
    for (const auto [index, is_arm] : ends_) {
      (is_arm ? flow_.arms[index].target : flow_.steps[index].next) = id;
    }
    ends_.clear();
  }

  std::optional<KeyId> key_of(const std::optional<NodeRef>& use) {
    if (!use) {
      return std::nullopt;
    }
    const auto [entry, is_new] = key_ids_.try_emplace(use->value(), flow_.keys.size());
    if (is_new) {
      flow_.keys.push_back(use->value());
    }
    return entry->second;
  }

  // Ends the arm before, if any.
  void start_arm(std::optional<Arm> arm) {
    Fork& fork = forks_.back();
    finish_arm(fork);
    if (arm) {
      arm->target = static_cast<StepId>(flow_.steps.size());
      fork.arms.push_back(*arm);
    }
  }

  // Until its fork is closed, an arm with nothing in it points back at the fork.
  void finish_arm(Fork& fork) {
    fork.finished_ends.insert(fork.finished_ends.end(), ends_.begin(), ends_.end());
    ends_.clear();
    if (!fork.arms.empty() && fork.arms.back().target == flow_.steps.size()) {
      fork.arms.back().target = *fork.step;
    }
  }

  void close_fork() {
    Fork fork = std::move(forks_.back());
    forks_.pop_back();
    if (!fork.step) {
      return;
    }
    finish_arm(fork);
    ends_ = std::move(fork.finished_ends);
    Step& step = flow_.steps[*fork.step];
    step.first_arm = static_cast<std::uint32_t>(flow_.arms.size());
    step.arm_count = static_cast<std::uint32_t>(fork.arms.size());
    for (const Arm& arm : fork.arms) {
      if (arm.target == *fork.step) {
        ends_.push_back({static_cast<std::uint32_t>(flow_.arms.size()), true});
      }
      flow_.arms.push_back(arm);
    }
  }

  void start_option(const OptionHead& head) {
    if (head.weight) {
      flow_.steps[*forks_.back().step].kind = StepKind::draw;
    }
    start_arm(Arm{head.option, 0, key_of(head.guard), key_of(head.is_dynamic() ? head.weight : std::nullopt),
                  head.stake().weight});
  }

  void start_branch(NodeRef marker) {
    if (!forks_.back().step) {
      forks_.back().step = add(StepKind::branch, forks_.back().node);
    }
    const std::optional<NodeRef> guard = marker.child(Kind::guard);
    if (marker.variant<Branch>() == Branch::else_) {
      start_arm(Arm{marker});
    } else {
      // A marker that lacks its condition is false.
      start_arm(guard ? std::optional(Arm{marker, 0, key_of(guard)}) : std::nullopt);
    }
  }

  template <typename AddSteps>
  void add_guarded(NodeRef node, const AddSteps& add_steps) {
    const std::optional<NodeRef> guard = node.child(Kind::guard);
    forks_.push_back({node, guard ? std::optional(add(StepKind::branch, node)) : std::nullopt});
    if (guard) {
      start_arm(Arm{*guard, 0, key_of(guard)});
    }
    add_steps();
    close_fork();
  }

  void add_line(NodeRef line) {
    add_guarded(line, [&] {
      add(StepKind::line, line);
      for (const NodeRef part : line.children()) {
        if (part.is(Kind::jump)) {
          add_guarded(part, [&] { add(StepKind::jump, part); });
        }
      }
    });
  }

  // Until now a jump has led to whatever follows it, as one that is passed over does.
  void aim_jump(StepId id) {
    const Target target = split_target(flow_.steps[id].node.value());
    const auto scene = target.is_local_scene() ? anchors_.find(target.anchor) : anchors_.end();
    if (target.ends_run()) {
      const StepId ending = flow_.ending_of(flow_.steps[id].scene);
      flow_.steps[id].next = ending;
    } else if (scene != anchors_.end()) {
      flow_.steps[id].next = flow_.scenes[scene->second].start;
    } else {
      flow_.steps[id].kind = StepKind::detour;
    }
  }

  Flow flow_;
  std::vector<LooseEnd> ends_;
  std::vector<Fork> forks_;
  std::unordered_map<std::string_view, SceneId> anchors_;
  std::unordered_map<std::string_view, KeyId> key_ids_;
};

void add_commands(NodeRef parent, std::vector<NodeRef>& commands) {
  for (const NodeRef part : parent.children()) {
    if (part.is(Kind::command)) {
      commands.push_back(part);
    } else if (part.is(Kind::styled)) {
      add_commands(part, commands);
    }
  }
}

}  // namespace

std::string Scene::title() const { return heading ? plain_text(heading->children()) : ""; }

std::string Scene::caption() const {
  const std::string words = heading ? collapse_spaces(title()) : "(above every heading)";
  return words.empty() ? "(untitled)" : words;
}

std::string_view Flow::script_name(SceneId scene) const {
  return is_joined() ? scripts[scenes[scene].script].name : std::string_view();
}

const Snapshot& Flow::snapshot_of(SceneId scene) const {
  return is_joined() ? scripts[scenes[scene].script].snapshot : snapshot;
}

Ids Flow::scenes_of(ScriptId script) const {
  const auto own = std::ranges::equal_range(scenes, script, {}, &Scene::script);
  return Ids(static_cast<SceneId>(own.begin() - scenes.begin()), static_cast<SceneId>(own.end() - scenes.begin()));
}

Ids Flow::steps_of(ScriptId script) const {
  const Ids own = scenes_of(script);
  const SceneId next = own.back() + 1;
  return Ids(scenes[own.front()].start, next < scenes.size() ? scenes[next].start : static_cast<StepId>(steps.size()));
}

std::optional<SceneId> Flow::find_scene(std::string_view anchor) const {
  const auto scene = std::ranges::find(scenes, anchor, &Scene::anchor);
  const bool is_found = scene != scenes.end() && scene->script == 0 && !anchor.empty();
  return is_found ? std::optional<SceneId>(scene - scenes.begin()) : std::nullopt;
}

StepId Flow::ending_of(SceneId scene) {
  std::optional<StepId>& ending = scenes[scene].ending;
  if (!ending) {
    ending = static_cast<StepId>(steps.size());
    steps.push_back({.kind = StepKind::ending, .scene = scene, .next = *ending});
  }
  return *ending;
}

std::uint32_t FlowLines::line_of(const Step& step, NodeRef node) {
  if (const ScriptId script = flow_.scenes[step.scene].script; script != script_) {
    script_ = script;
    positions_ = PositionMap(flow_.snapshot_of(step.scene), Encoding::utf8);
  }
  return positions_.position(node.range().begin).line + 1;
}

Flow flow_of(const Snapshot& snapshot, const std::stop_token& stop) {
  FlowBuilder builder(snapshot);
  walk_blocks(snapshot, builder, stop);
  return std::move(builder).finish();
}

std::vector<NodeRef> commands_of(NodeRef line) {
  std::vector<NodeRef> commands;
  add_commands(line, commands);
  return commands;
}

}  // namespace dlg
