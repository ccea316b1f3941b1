#pragma once

// A draft declares no variables, so their types come from how its tags use them.

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/foreign/notation.hpp"
#include "core/game/game.hpp"

namespace dlg {

using VariableTypes = std::map<std::string, VariableType>;

// Of every variable that the game describes or a tag names. One that nothing gives a type is a number.
VariableTypes variable_types(const Game& game, std::span<const ForeignParagraph> paragraphs);
// In order, and as often as the rule names them.
std::vector<std::string> variables_in(const CommandSyntax& rule);

}  // namespace dlg
