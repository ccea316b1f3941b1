#include "core/analysis/loosening.hpp"

#include <algorithm>

#include "core/machine/routes.hpp"

namespace dlg {

Loosening::Loosening(const Program& program, OpId mark) : program_(program), sources_(reversed(route_graph(program))) {
  std::ranges::for_each(sources_[mark], [&](OpId source) { mind_way(source, mark); });
}

void Loosening::mind_way(OpId fork, OpId way) {
  const Op& op = program_.ops[fork];
  for (const Arm& arm : op.is_fork() ? program_.arms_of(fork) : std::span<const Arm>()) {
    const bool decides = arm.target == way || op.next == way || op.kind == Op::Kind::branch;
    if (decides && arm.condition && program_.keys[*arm.condition].test) {
      for_each_read(*program_.game, *program_.keys[*arm.condition].test,
                    [&](Slot slot, auto /*literal*/) { minded_.insert(slot); });
    }
  }
}

// Back up its scene, past the forks that every way goes through. Which are minded changes only what can be proved.
void Loosening::mind_ways_to(OpId op) {
  while (!sources_[op].empty() && std::ranges::max(sources_[op]) < op) {
    const OpId source = std::ranges::min(sources_[op]);
    if (sources_[op].size() == 1) {
      mind_way(source, op);
    }
    op = source;
    if (std::ranges::count(program_.scenes, op, &Program::SceneOps::start) > 0) {
      return;
    }
  }
}

bool Loosening::tighten() {
  const std::set<Slot> before = minded_;
  for (OpId op = 0; op < program_.ops.size(); ++op) {
    if (program_.ops[op].kind == Op::Kind::change && before.contains(program_.change_of(op).variable)) {
      mind_ways_to(op);
    }
  }
  return minded_.size() > before.size();
}

bool Loosening::is_minded(const Expression& test) const {
  bool is = true;
  for_each_read(*program_.game, test, [&](Slot slot, auto /*literal*/) { is = is && minded_.contains(slot); });
  return is;
}

// Gives what is wanted wherever the test does.
Expression Loosening::loosened(const Expression& test, bool wanted) const {
  if (is_minded(test)) {
    return test;
  }
  if (test.op == Operation::key) {
    return loosened(program_.game->keys[test.value].expression, wanted);
  }
  if (test.op != Operation::negation && test.op != Operation::all && test.op != Operation::any) {
    return {Operation::literal, wanted ? 1 : 0};
  }
  Expression looser{test.op};
  for (const Expression& part : test.parts) {
    looser.parts.push_back(loosened(part, wanted != (test.op == Operation::negation)));
  }
  return looser;
}

Program Loosening::loosened() const {
  Program looser = program_;
  for (const Op& op : program_.ops) {
    const std::span<Arm> arms = op.is_fork() ? std::span(looser.arms).subspan(op.index, op.part) : std::span<Arm>();
    // Opening more options takes no way from a menu, unless it could have had none. Elsewhere it would close a way.
    const bool can_open =
        op.kind == Op::Kind::menu && std::ranges::any_of(arms, [](const Arm& arm) { return !arm.condition; });
    for (Arm& arm : arms) {
      arm.share = 1;
      if (const KeyMeaning* key = arm.condition ? &program_.keys[*arm.condition] : nullptr;
          key != nullptr && key->test && !is_minded(*key->test)) {
        arm.condition = static_cast<KeyId>(looser.keys.size());
        looser.keys.push_back({can_open ? std::optional(loosened(*key->test, true)) : std::nullopt});
      }
    }
  }
  return looser;
}

}  // namespace dlg
