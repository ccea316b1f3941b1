#pragma once

#include <vector>

#include "core/catalog/diagnostic.hpp"

namespace dlg {

// The last background lints of a script, which follow its text until new ones replace them.
struct KeptLints {
  std::vector<Diagnostic> lints;
  // How many more were found than could ever be shown.
  std::size_t left_out = 0;

  // Moves them past an edit, and drops those whose text it took away.
  void follow(Range replaced, Offset inserted);
  bool operator==(const KeptLints&) const = default;
};

// The gravest, in document order.
KeptLints keep_lints(std::vector<Diagnostic> lints, std::size_t limit);

}  // namespace dlg
