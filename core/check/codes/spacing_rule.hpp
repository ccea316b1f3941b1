#pragma once

#include "core/check/chunk_report.hpp"

namespace dlg {

// DLG1116: spaces that touch, which the game plays as one.
void check_spacing(NodeRef line, ChunkReport& report);

}  // namespace dlg
