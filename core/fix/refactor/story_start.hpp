#pragma once

#include <optional>

#include "core/fix/fix.hpp"

namespace dlg {

// Names the script as the start of its story. One dialogue-lsp.toml must lie above every script that it leads to, so
// the file is made there, or moved up to there. Nothing if a start is named already.
std::optional<Fix> start_story_here(const FixContext& context);

}  // namespace dlg
