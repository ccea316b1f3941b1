#pragma once

#include "core/markdown/leaves.hpp"
#include "core/markdown/window.hpp"

namespace dlg::markdown {

// Appends the inlines of a paragraph or heading of `text` to the window's nodes.
void read_inlines(cmark_node* block, const Leaf& leaf, std::string_view text, Window& window);

}  // namespace dlg::markdown
