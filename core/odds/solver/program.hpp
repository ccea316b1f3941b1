#pragma once

// A story broken into operations that each do one thing, so that a run's whole position is an operation and a state.

#include <map>
#include <vector>

#include "core/odds/story.hpp"

namespace dlg {

using OpId = std::uint32_t;

struct Op {
  enum class Kind : std::uint8_t {
    pass,
    gate,  // goes to `skip` unless its call would run, and spends a call that runs once
    change,
    fork,  // goes to one of its step's arms, or else to `next`
    ending,
  };

  Kind kind = Kind::pass;
  OpId next = 0;
  OpId skip = 0;
  const Call* call = nullptr;
  const VariableChange* change = nullptr;

  bool is_random() const { return kind == Kind::change && change->source != Source::fixed; }
};

// Each step starts with the operation of its own number. The story must outlive it.
class Program {
 public:
  explicit Program(const Story& source);

  // Passing these means taking that arm, or running on into that scene.
  OpId arm_op(std::size_t arm) const { return static_cast<OpId>(story.flow.steps.size() + arm); }
  OpId run_on_op(SceneId scene) const { return arm_op(story.flow.arms.size() + scene); }
  // Where a fork goes when it takes its arm of that number, or none for the number after the last.
  OpId after_fork(StepId fork, std::size_t arm) const;

  // The operations that make up each route between scenes.
  std::map<std::pair<SceneId, SceneId>, std::vector<OpId>> routes() const;

  const Story& story;
  std::vector<Op> ops;
  // What can follow each operation.
  Graph graph;

 private:
  void fill_graph();
  OpId onward(StepId step) const;
  OpId add_call(const Call& call, OpId next);
};

}  // namespace dlg
