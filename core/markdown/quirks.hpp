#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text/range.hpp"

namespace dlg::markdown {

// The length of the run of backticks that starts at `at`.
Offset backticks_at(std::string_view text, std::size_t at);

// cmark-gfm loses code spans after a run of backticks that nothing closes, and refuses a comment that holds `--`.
// Today's CommonMark does neither. Returns a paragraph's content with those marks masked, if it has any.
std::optional<std::string> mask_quirks(std::string_view content);

}  // namespace dlg::markdown
