#include "tests/core/support/flow_shape.hpp"

#include <algorithm>

#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

bool is_shown(const Step& step) {
  return step.is_fork() ||
         (step.kind == StepKind::line && (!step.node.has(Flag::control) || !commands_of(step.node).empty()));
}

std::size_t number_of(std::vector<std::uint32_t>& met, std::uint32_t id) {
  if (std::ranges::find(met, id) == met.end()) {
    met.push_back(id);
  }
  return std::ranges::find(met, id) - met.begin();
}

}  // namespace

std::string flow_shape(const Snapshot& snapshot) {
  const Story story = story_of(snapshot.text());
  const Program& program = story.program;
  const StoryScript& script = story.places.scripts[0];
  std::vector<StepId> steps;
  std::vector<KeyId> keys;
  // Several lines can share an operation, so `first` says which of them are still to come.
  const auto route = [&](OpId op, StepId first = 0) {
    for (std::size_t hops = 0; program.ops[op].kind != Op::Kind::ending; op = program.ops[op].next, first = 0) {
      if (++hops > program.ops.size()) {
        return std::string(" >loop");
      }
      for (auto [id, end] = script.steps_at(op); id < end; ++id) {
        if (id >= first && is_shown(script.flow().steps[id])) {
          return " >" + std::to_string(number_of(steps, id));
        }
      }
    }
    return std::string(" >end");
  };
  std::string shape = route(program.start.op);
  for (std::size_t i = 0; i < steps.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows as we go
    const Step& step = script.flow().steps[steps[i]];
    const OpId op = script.ops[steps[i]];
    if (step.kind == StepKind::line) {
      shape += "\nline " + std::to_string(commands_of(step.node).size());
      shape += route(op, steps[i] + 1);
      continue;
    }
    shape += step.kind == StepKind::menu ? "\nmenu" : step.kind == StepKind::draw ? "\ndraw" : "\nif";
    std::vector<Stake> stakes;
    for (const Arm& arm : program.arms_of(op)) {
      stakes.push_back({arm.weight});
    }
    const Draw draw = resolve_draw(stakes);
    bool can_skip = true;
    for (std::size_t j = 0; j < stakes.size(); ++j) {
      const Arm& arm = program.arms_of(op)[j];
      shape += arm.condition ? " k" + std::to_string(number_of(keys, *arm.condition)) + "?" : "";
      shape += arm.weight_key ? " k" + std::to_string(number_of(keys, *arm.weight_key)) + "%" : "";
      shape += step.kind == StepKind::draw ? " " + format_number(draw.probabilities[j], 4) : "";
      shape += route(arm.target);
      can_skip = can_skip && (arm.condition || arm.weight_key || arm.weight == 0.0);
    }
    shape += can_skip ? route(program.ops[op].next) : "";
  }
  return shape;
}
