#pragma once

#include <string>
#include <string_view>

#include "core/check/chunk_report.hpp"
#include "core/game/game.hpp"

namespace dlg {

// `missing-backticks`, for a command or a query anywhere in a run of text, and for a condition that starts a line.
void lint_bare_code(NodeRef text, const Game& game, ChunkReport& report);
void lint_bare_condition(NodeRef line, const Game& game, ChunkReport& report);

// The code span that such a finding's text stands for.
std::string code_meant_by(std::string_view written);

}  // namespace dlg
