#pragma once

#include "core/check/chunk_report.hpp"
#include "core/config/config.hpp"

namespace dlg {

// For a guard or a dynamic weight: `weight-not-a-number` or `logic-in-key`, and otherwise the lints of its meaning.
void lint_key(NodeRef node, const Config& config, ChunkReport& report);

}  // namespace dlg
