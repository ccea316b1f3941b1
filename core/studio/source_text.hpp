// A line's words as they are written, for those who see them away from the script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/syntax/node_ref.hpp"

namespace dlg {

// With a space for each control character, and for each line ending with the margin after it.
std::string on_one_row(std::string_view source);

// With styling, queries, commands and tags, but no id and no comment. It stays the same when a line is wrapped or
// indented otherwise.
std::string source_of(const std::vector<NodeRef>& passage);

// What source_of() writes after a link's or an image's words.
std::string tail_of_link(NodeRef link);

}  // namespace dlg
