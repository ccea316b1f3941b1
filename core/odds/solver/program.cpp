#include "core/odds/solver/program.hpp"

#include "core/odds/routes.hpp"

namespace dlg {
namespace {

Op::Kind op_kind_of(const Step& step) {
  if (step.has_arms()) {
    return Op::Kind::fork;
  }
  return step.kind == StepKind::ending ? Op::Kind::ending : Op::Kind::pass;
}

}  // namespace

Program::Program(const Story& source) : story(source), ops(run_on_op(source.flow.scenes.size())) {
  const Flow& flow = story.flow;
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    const Step& step = flow.steps[id];
    OpId next = step.kind == StepKind::jump ? step.next : onward(step.next);
    const auto calls = story.calls_at(id);
    for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
      next = *call ? add_call(**call, next) : next;
    }
    ops[id] = {op_kind_of(step), next};
  }
  for (std::size_t arm = 0; arm < flow.arms.size(); ++arm) {
    ops[arm_op(arm)].next = onward(flow.arms[arm].target);
  }
  for (SceneId scene = 0; scene < flow.scenes.size(); ++scene) {
    ops[run_on_op(scene)].next = flow.scenes[scene].start;
  }
  fill_graph();
}

void Program::fill_graph() {
  for (OpId id = 0; id < ops.size(); ++id) {
    const Op& op = ops[id];
    for (std::size_t arm = 0; op.kind == Op::Kind::fork && arm < story.flow.steps[id].arm_count; ++arm) {
      graph.add(after_fork(id, arm));
    }
    if (op.kind == Op::Kind::gate) {
      graph.add(op.skip);
    }
    if (op.kind != Op::Kind::ending) {
      graph.add(op.next);
    }
    graph.end_row();
  }
}

OpId Program::after_fork(StepId fork, std::size_t arm) const {
  const Step& step = story.flow.steps[fork];
  return arm < step.arm_count ? arm_op(step.first_arm + arm) : ops[fork].next;
}

std::map<std::pair<SceneId, SceneId>, std::vector<OpId>> Program::routes() const {
  const Flow& flow = story.flow;
  std::map<std::pair<SceneId, SceneId>, std::vector<OpId>> found;
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    const Step& step = flow.steps[id];
    for_each_route(flow, step, Skipping::unlikely, [&](StepId next) {
      const SceneId to = flow.steps[next].scene;
      // A jump from another script can also land above every heading.
      if (flow.steps[next].kind == StepKind::heading ||
          (step.kind == StepKind::jump && next == flow.scenes[to].start)) {
        found[{step.scene, to}].push_back(step.kind == StepKind::jump ? id : run_on_op(to));
      }
    });
  }
  return found;
}

OpId Program::onward(StepId step) const {
  const Step& next = story.flow.steps[step];
  return next.kind == StepKind::heading ? run_on_op(next.scene) : step;
}

OpId Program::add_call(const Call& call, OpId next) {
  const OpId after = next;
  const auto prepend = [&](const Op& op) {
    ops.push_back(op);
    next = static_cast<OpId>(ops.size() - 1);
  };
  for (auto change = call.changes.rbegin(); change != call.changes.rend(); ++change) {
    prepend({.kind = Op::Kind::change, .next = next, .change = &*change});
  }
  if (call.condition || call.repeat != Repeat::always) {
    prepend({Op::Kind::gate, next, after, &call});
  }
  return next;
}

}  // namespace dlg
