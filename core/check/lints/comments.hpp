#pragma once

// What a block comment holds.

#include <set>
#include <string_view>

#include "core/check/chunk_report.hpp"

namespace dlg {

// The text that follows the comment on its last line and is lost with it, as a view into the source. Often empty.
std::string_view hidden_by_comment(std::string_view source);

// The lints that `<!-- dialogue-lsp: ignore NAME, NAME -->` names. Other words may give a reason.
std::set<Rule> ignored_by_comment(std::string_view source);

// `comment-hides-line` and `invalid-ignore`.
void lint_comment(NodeRef comment, ChunkReport& report);

}  // namespace dlg
