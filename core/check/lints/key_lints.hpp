#pragma once

#include "core/check/chunk_report.hpp"
#include "core/config/config.hpp"

namespace dlg {

// `weight-not-a-number` and `logic-in-key`, for a guard or a dynamic weight.
void lint_key(NodeRef node, const Config& config, ChunkReport& report);

}  // namespace dlg
