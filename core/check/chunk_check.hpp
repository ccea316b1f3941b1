#pragma once

#include "core/config/config.hpp"
#include "core/syntax/chunk.hpp"

namespace dlg {

// Runs every rule that needs nothing outside the chunk, and applies the configured severities.
void check_chunk(Chunk& chunk, const Config& config);

}  // namespace dlg
