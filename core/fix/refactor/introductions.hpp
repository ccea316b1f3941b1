#pragma once

// Making a script's names known to the settings files, which are created where there are none.

#include <optional>

#include "core/fix/fix.hpp"

namespace dlg {

// For a key or a command that dialogue-lsp.toml lacks.
std::optional<Fix> describe_in_settings(const FixContext& context, NodeRef use);

// For a key such as `coins > 5`, if it can be its own test.
std::optional<Fix> describe_as_test(const FixContext& context, NodeRef guard);

// An entry for each key and command of the script that has none. Nothing for fewer than two.
std::optional<Fix> describe_all(const FixContext& context);

// For the name at the offset, where no lint offers it: a speaker outside the cast, or a game's first key or command.
// For a jump to another script, it names this one as the story's start.
std::optional<Fix> introduction_at(const FixContext& context, Offset offset);

}  // namespace dlg
