#pragma once

// The entries of dialogue-lsp.toml in plain words, for a hover or a completion.

#include <span>
#include <string>
#include <string_view>

#include "core/game/game.hpp"
#include "core/ide/hover/markup.hpp"

namespace dlg {

// Whole sentences. `checked` holds the same changes as a game reads them, which alone tells dice from names; without
// it, every word is a name.
std::string command_in_words(const CommandSyntax& command, const Markup& markup,
                             std::span<const VariableChange> checked = {});

// A key's type, start and doc, and what a command does with those arguments. Nothing for a name that has no entry.
void describe_key_meaning(const Game& game, std::string_view key, Markup& markup);
void describe_command_meaning(const Game& game, std::string_view name, std::span<const std::string_view> arguments,
                              Markup& markup);

}  // namespace dlg
