#pragma once

#include "core/check/chunk_report.hpp"

namespace dlg {

// The compiler's rules about a chunk's blocks and all that is in them.
void check_blocks(ChunkRef chunk, ChunkReport& report);

}  // namespace dlg
