#pragma once

#include <string_view>

#include "core/text/range.hpp"

namespace dlg::markdown {

// The size of the bullet, or of the number and its mark, that a text starts with, or 0. It opens an item only before
// a space, which is the caller's to judge.
Offset list_marker_size(std::string_view text);

}  // namespace dlg::markdown
