#pragma once

#include "core/check/chunk_report.hpp"
#include "core/config/config.hpp"

namespace dlg {

// The lints that need nothing outside a chunk.
void lint_chunk(ChunkRef chunk, const Config& config, ChunkReport& report);

}  // namespace dlg
