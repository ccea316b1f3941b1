#pragma once

#include "core/check/chunk_report.hpp"

namespace dlg {

// `link-without-arrow` and `styled-jump`.
void lint_links(NodeRef line, ChunkReport& report);
// `open-bracket`, for the lines of one paragraph.
void lint_brackets(NodeRange lines, ChunkReport& report);

}  // namespace dlg
