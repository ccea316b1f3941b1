#pragma once

#include "core/check/chunk_report.hpp"

namespace dlg {

// `unread-speaker`, and `merged-speakers` for each wrapped line.
void lint_speakers(NodeRef line, ChunkReport& report);

}  // namespace dlg
