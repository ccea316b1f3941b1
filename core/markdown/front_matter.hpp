#pragma once

#include <optional>
#include <string_view>

#include "core/text/range.hpp"

namespace dlg::markdown {

// Where the Markdown starts, after any byte order mark and front matter. Nothing if the text opens front matter and
// does not close it, since more text could.
std::optional<Offset> body_start(std::string_view text);

// The same for a whole document, in which front matter that is never closed is ordinary Markdown.
Offset body_start_of_document(std::string_view text);

bool has_front_matter_closer(std::string_view text);

}  // namespace dlg::markdown
