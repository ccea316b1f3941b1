#include "core/lint/proved_lints.hpp"

#include <algorithm>

#include "core/machine/routes.hpp"

namespace dlg {
namespace {

// The heading that comes straight after a fork's arms, if one does.
std::optional<StepId> heading_after(const Flow& flow, StepId fork) {
  StepId next = flow.steps[fork].end;
  while (next < flow.steps.size() &&
         (flow.steps[next].kind == StepKind::join || flow.steps[next].kind == StepKind::arm)) {
    next = flow.steps[next].kind == StepKind::arm ? flow.steps[flow.steps[next].fork].end : next + 1;
  }
  return next < flow.steps.size() && flow.steps[next].kind == StepKind::heading ? std::optional(next) : std::nullopt;
}

class ProvedLinter {
 public:
  ProvedLinter(const Story& story, const Doubts& doubts, const Reply& reply)
      : story_(story), reasons_(story, doubts, reply) {}

  // One finding for each scene, or stretch of lines, that has one reason.
  void find_unheard(const StoryScript& script, std::vector<Diagnostic>& found) const {
    const Obstacle* of_stretch = nullptr;
    for (StepId id = 0; id < script.ops.size(); ++id) {
      const Step& step = script.flow().steps[id];
      if (step.kind != StepKind::heading && step.kind != StepKind::line) {
        continue;
      }
      const Obstacle* obstacle = obstacle_before(script.ops[id]);
      if (std::exchange(of_stretch, obstacle) == obstacle && obstacle != nullptr && step.kind == StepKind::line) {
        found.back().range.end = step.node.range().end;
      } else if (obstacle != nullptr) {
        found.push_back({Rule::never_heard, step.node.range(), {reasons_.reason_for(script.ops[id])}});
      }
    }
  }

  // A scene that can be reached, and that only runs out at the end of its file, was not written as an ending.
  void find_impossible_endings(const StoryScript& script, std::vector<Diagnostic>& found) const {
    std::set<SceneId> seen;
    for (StepId id = 0; id < script.ops.size(); ++id) {
      const Step& step = script.flow().steps[id];
      const auto [start, ending] = story_.program.scenes[script.first_scene + step.scene];
      if (!ending || obstacle_before(*ending) == nullptr) {
        continue;
      }
      const bool is_place = step.kind == StepKind::heading
                                ? obstacle_before(start) != nullptr
                                : step.kind == StepKind::jump && story_.program.ops[script.ops[id]].next == *ending;
      if (is_place && seen.insert(step.scene).second) {
        found.push_back({Rule::impossible_ending,
                         step.node.range(),
                         {excerpt(script.flow().scenes[step.scene].caption()), reasons_.reason_for(*ending)}});
      }
    }
  }

 private:
  // A weight that is written as 0, or that others leave nothing to, has a lint of its own.
  const Obstacle* obstacle_before(OpId op) const {
    const Obstacle* obstacle = reasons_.verdict_on(op) == Verdict::impossible ? reasons_.obstacle_before(op) : nullptr;
    const auto is_described = [](const Arm& arm) { return arm.condition || arm.weight_key; };
    return obstacle != nullptr && std::ranges::any_of(story_.program.arms_of(obstacle->fork), is_described) ? obstacle
                                                                                                            : nullptr;
  }

  const Story& story_;
  Reasons reasons_;
};

}  // namespace

Inquiry inquiry_for_lints(const Story& story) {
  Inquiry inquiry{.program = story.program, .asks_what_is_met = true};
  for (OpId op = 0; op < story.program.ops.size(); ++op) {
    if (story.program.ops[op].kind == Op::Kind::menu && skipping_of(story.program, op) != Skipping::never &&
        !has_guess(story.program, op)) {
      const auto [script, step] = story.places.step_of(op);
      inquiry.menus.insert(inquiry.menus.end(), heading_after(story.places.scripts[script].flow(), step) ? 1 : 0, op);
    }
  }
  return inquiry;
}

void add_proved_lints(const Story& story, const Doubts& doubts, const Reply& reply, FlowFindings& found) {
  const ProvedLinter linter(story, doubts, reply);
  for (ScriptId id = 0; id < found.size() && !reply.obstacles.empty(); ++id) {
    if (found[id]) {
      linter.find_unheard(story.places.scripts[id], *found[id]);
      linter.find_impossible_endings(story.places.scripts[id], *found[id]);
    }
  }
  for (const OpId menu : reply.closed_menus) {
    const auto [script, step] = story.places.step_of(menu);
    const Flow& flow = story.places.scripts[script].flow();
    if (found[script] && !doubts.footings[story.program.arms_of(menu)[0].target].follows_gap) {
      const NodeRef condition = *condition_of(flow.steps[step + 1].node);
      found[script]->push_back({Rule::closed_menu,
                                condition.range(),
                                {excerpt(flow.scenes[flow.steps[*heading_after(flow, step)].scene].caption())}});
    }
  }
}

}  // namespace dlg
