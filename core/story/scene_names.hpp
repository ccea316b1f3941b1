#pragma once

// Finds the scene at which a run is to start. The searches throw WhatIfMistake.

#include <optional>
#include <string_view>

#include "core/story/story.hpp"

namespace dlg {

// The part of a what-if's `from` that names a script. Empty if there is none.
std::string_view script_in(std::string_view from);

// `script` is the one that `from` names, if that was found.
SceneId find_named(const Story& story, std::optional<ScriptId> script, std::string_view from);

// A scene that has no anchor of its own, as while its title is being typed, keeps that of its earlier pin.
ScenePin pin_of(const Story& story, SceneId scene, const std::optional<ScenePin>& earlier);
SceneId find_pinned(const Story& story, std::optional<ScriptId> script, const ScenePin& pin);

}  // namespace dlg
