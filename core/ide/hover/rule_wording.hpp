#pragma once

// Tests and commands in plain words, for a hover.

#include <span>

#include "core/game/game.hpp"
#include "core/ide/hover/markup.hpp"

namespace dlg {

// A clause: "`coins` is at least 3 and `has_rope` is no".
std::string test_in_words(const TestSyntax& test, const Markup& markup);

// Whole sentences. `checked` holds the same changes as a game reads them, which alone tells dice from names; without
// it, every word is a name.
std::string command_in_words(const CommandSyntax& command, const Markup& markup,
                             std::span<const VariableChange> checked = {});

// "a, b and c", cut short if the list is long.
std::string list_in_words(std::span<const std::string> phrases, std::string_view last_joint);

}  // namespace dlg
