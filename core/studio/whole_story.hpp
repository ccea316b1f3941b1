#pragma once

// A story in several scripts, for a game that takes the jumps between them. The compiler's runtime does not.

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "core/odds/flow.hpp"
#include "core/play/player.hpp"

namespace dlg {

// Nothing if there is no script at that path, or it is of another game.
using ScriptFinder = std::function<std::optional<NamedScript>(const std::string& path)>;

// One flow for a script and all that its jumps lead to. A jump that finds no script or no scene is still passed over.
// Incomplete, though sound, if it is asked to stop.
Flow joined_flow(const NamedScript& first, const ScriptFinder& find, const std::stop_token& stop = {});

// The same from the script that the settings name as the start. Nothing if there is none.
std::optional<Flow> story_flow(const EditorSettings& settings, const ScriptFinder& find,
                               const std::stop_token& stop = {});

struct ScriptInFlow {
  Flow flow;
  ScriptId script = 0;
};

// The flow that gives a script its odds: the story's, if its settings name a start whose jumps lead to it, and else its
// own. With a start named, a what-if that begins at one of its scenes goes on into other scripts.
ScriptInFlow flow_around(const NamedScript& script, const WhatIf& what_if, const ScriptFinder& find,
                         const std::stop_token& stop = {});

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
