#pragma once

#include "core/check/chunk_report.hpp"
#include "core/config/config.hpp"

namespace dlg {

// For a guard or a dynamic weight: its meaning and, unless it is described, `weight-not-a-number` and `logic-in-key`.
void lint_key(NodeRef node, const Config& config, ChunkReport& report);

}  // namespace dlg
