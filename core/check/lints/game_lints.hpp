#pragma once

// What a script asks of the game, held against what dialogue-lsp.toml describes.

#include "core/check/chunk_report.hpp"
#include "core/game/call.hpp"

namespace dlg {

// `unknown-key` and `wrong-type`, for a guard, a dynamic weight or a query.
void lint_key_meaning(NodeRef use, const Game& game, ChunkReport& report);
// `unknown-command` and `wrong-type`.
void lint_command_meaning(NodeRef command, const Game& game, ChunkReport& report);

// Why a call does not fit its entry, or which of its arguments are none of a dropdown's choices.
Binding binding_of(NodeRef command, const Game& game);

// The described name that is fewest slips from this key's or command's, and that could stand in its place.
std::optional<std::string_view> nearest_described(NodeRef use, const Game& game);

}  // namespace dlg
