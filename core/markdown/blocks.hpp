#pragma once

#include "core/markdown/leaves.hpp"
#include "core/markdown/window.hpp"

namespace dlg::markdown {

// Fills a window's nodes and pieces from a finished run on `text`.
void read_blocks(const CmarkRun& run, const Leaves& leaves, std::string_view text, Window& window);

}  // namespace dlg::markdown
