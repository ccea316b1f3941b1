#pragma once

// Markdown takes only ordinary spaces and tabs around `#`, `-`, `1.` and `>`. Word processors, Option+Space and East
// Asian keyboards give others that look the same.

#include <string>
#include <string_view>

#include "core/check/chunk_report.hpp"

namespace dlg {

// `special-space`, for the start of each of a line's rows.
void lint_special_spaces(NodeRef line, ChunkReport& report);

// What such a finding's text should be. `starts_row` is whether only a margin stands before it.
std::string with_ordinary_spaces(std::string_view written, bool starts_row);

}  // namespace dlg
