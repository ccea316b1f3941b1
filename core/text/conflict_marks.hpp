#pragma once

#include <vector>

#include "core/text/range.hpp"

namespace dlg {

// The lines with which Git opens and closes a conflict, in order.
std::vector<Range> conflict_marks(std::string_view text);

}  // namespace dlg
