#pragma once

#include <optional>

#include "core/check/chunk_report.hpp"

namespace dlg {

// The compiler's rules about what stands in a line or a heading.
void check_line(NodeRef line, std::optional<NodeRef> parent, ChunkReport& report);
void check_heading_speech(NodeRef heading, ChunkReport& report);

}  // namespace dlg
