#pragma once

#include <algorithm>
#include <iterator>
#include <set>

#include "core/check/codes/marker_slips.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"

namespace dlg {

// Writes markers as they were meant, each in a paragraph of its own.
class MarkerEdits {
 public:
  explicit MarkerEdits(const Snapshot& snapshot) : snapshot_(snapshot) {}

  void add(NodeRef line, const MarkerSlip& slip) {
    edits_.push_back({slip.range, slip.spelled()});
    if (slip.range.begin > line.range().begin) {
      splits_.insert(line_above(snapshot_, slip.range.begin)->end);
    }
    if (slip.range.end < line.range().end) {
      splits_.insert(slip.is_alone ? line_around(snapshot_, slip.range.end).end : slip.range.end);
    }
  }

  std::size_t markers() const { return edits_.size(); }

  std::vector<TextEdit> edits() const {
    std::vector<TextEdit> edits = edits_;
    std::ranges::transform(splits_, std::back_inserter(edits),
                           [&](Offset at) { return paragraph_split(snapshot_, at); });
    return edits;
  }

 private:
  const Snapshot& snapshot_;
  std::vector<TextEdit> edits_;
  std::set<Offset> splits_;
};

}  // namespace dlg
