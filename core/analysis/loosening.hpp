#pragma once

// Makes a question smaller by letting conditions far from it go either way. Every run of the story is also a run of the
// looser one, so a place that is impossible there is impossible here. What is possible there proves nothing.

#include <set>

#include "core/machine/program.hpp"
#include "core/odds/graph.hpp"

namespace dlg {

class Loosening {
 public:
  // At first it minds only the variables of the fork that leads to the mark. The program must outlive it.
  Loosening(const Program& program, OpId mark);

  // Also minds those that decide whether the minded ones change. False if there are no more.
  bool tighten();
  Program loosened() const;

 private:
  void mind_way(OpId fork, OpId way);
  void mind_ways_to(OpId op);
  bool is_minded(const Expression& test) const;
  Expression loosened(const Expression& test, bool wanted) const;

  const Program& program_;
  Graph sources_;
  std::set<Slot> minded_;
};

}  // namespace dlg
