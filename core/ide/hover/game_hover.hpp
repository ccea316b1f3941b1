#pragma once

#include "core/ide/hover/markup.hpp"
#include "core/ide/viewpoint.hpp"

namespace dlg {

// What a script asks of the game, and how the project uses it. The first takes a condition or a query.
void describe_key(const Viewpoint& from, NodeRef use, Markup& markup);
void describe_command(const Viewpoint& from, NodeRef command, Markup& markup);

// A key's type, start and doc, where dialogue-lsp.toml gives them.
void describe_key_meaning(const Game& game, std::string_view key, Markup& markup);

}  // namespace dlg
