#pragma once

#include <string>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

struct InlayHint {
  Offset offset = 0;
  std::string label;
};

// The true odds after each weight in the range whose odds differ from what is written, in order.
std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, Range range);

}  // namespace dlg
