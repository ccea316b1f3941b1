#pragma once

// A story in several scripts, for a game that takes the jumps between them. The compiler's runtime does not.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/odds/flow.hpp"
#include "core/play/player.hpp"

namespace dlg {

// The script that a jump's file part names, if there is one. One script always has the same name.
using ScriptFinder = std::function<std::optional<NamedScript>(const std::string& from, std::string_view file)>;

// One flow for a script and all that its jumps lead to, which must share its game. A jump that finds no script or no
// scene is still passed over.
Flow joined_flow(NamedScript first, const ScriptFinder& find);

// How a run goes on in another script.
struct Continuation {
  std::string path;
  // It carries the variables, the spent commands and the fixed keys that have a meaning there.
  WhatIf what_if;
};

using ScriptLoader = std::function<std::optional<Snapshot>(const std::string& path)>;

// By the first of the player's departures that leads somewhere. `path` is that of the script that it plays.
std::optional<Continuation> continuation_of(const Player& player, const std::string& path, const ScriptLoader& load);

}  // namespace dlg
