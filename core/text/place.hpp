#pragma once

#include <compare>
#include <cstdint>

namespace dlg {

// A number that orders a chunk among the others, and stays with it while text before it changes.
using Label = std::uint64_t;

// Names a node for as long as its chunk's summary stays the same. Places sort in document order.
struct Place {
  Label label = 0;
  std::uint32_t node = 0;

  auto operator<=>(const Place&) const = default;
};

}  // namespace dlg
