#pragma once

// What a block comment's source holds.

#include <string_view>
#include <vector>

#include "core/catalog/rules.hpp"

namespace dlg {

// The text that follows the comment on its last line and is lost with it, as a view into the source. Often empty.
std::string_view hidden_by_comment(std::string_view source);

// The lints that `<!-- dialogue-lsp: ignore NAME, NAME -->` names. Other words may give a reason.
std::vector<Rule> ignored_by_comment(std::string_view source);

}  // namespace dlg
