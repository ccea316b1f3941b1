#pragma once

#include "core/check/chunk_report.hpp"
#include "core/config/compiler_settings.hpp"

namespace dlg {

// `unread-speaker` or `accidental-speaker`.
void lint_opening(NodeRef line, const CompilerSettings& settings, ChunkReport& report);
// `merged-speakers`, for each wrapped line.
void lint_wrapped_speakers(NodeRef line, ChunkReport& report);

}  // namespace dlg
