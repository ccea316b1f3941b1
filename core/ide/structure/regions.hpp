#pragma once

// The stretches of a script that fold, and that a selection grows through.

#include <stop_token>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

struct Region {
  Range range;
  bool is_comment = false;
};

// Front matter, sections, quotes, branches, lists, options, comments and ignored blocks, by their
// starts and outermost first.
std::vector<Region> regions_of(const Snapshot& snapshot, const std::stop_token& stop = {});

struct Fold {
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  bool is_comment = false;
};

// A line starts one fold at most: the innermost, so that a first option or branch folds like the others.
std::vector<Fold> folds_of(const Snapshot& snapshot, const std::vector<Region>& regions);

// From the word at the offset out to the whole script, each holding the one before.
std::vector<Range> selections_at(const Snapshot& snapshot, const std::vector<Region>& regions, Offset offset);

}  // namespace dlg
