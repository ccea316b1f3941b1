#pragma once

// What each chance of a story rests on, so that only those that are in doubt are marked as such. It reads the routes
// alone, and so errs towards doubt.

#include <vector>

#include "core/story/story.hpp"

namespace dlg {

// Of the chance of passing an operation at least once.
struct Footing {
  // Every route passes it, or none does. Then nothing can change the chance, and even an estimate is right.
  bool is_sure : 1 = false;
  bool is_cut_off : 1 = false;
  // An undescribed key can be met on the way.
  bool follows_guess : 1 = false;
  // So can a fork that a gap in the story could turn another way.
  bool follows_gap : 1 = false;
};

struct Doubts {
  explicit Doubts(const Story& story);

  Graph routes;
  // By operation.
  std::vector<Footing> footings;
  // Those of the story's gaps that could change a chance.
  std::vector<std::size_t> gaps;
};

}  // namespace dlg
