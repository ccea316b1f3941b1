#pragma once

// Definitions, references and highlights.

#include <stop_token>

#include "core/ide/navigation/mention.hpp"

namespace dlg::navigation {

struct Occurrence {
  Range range;
  // A scene's heading, or an entry in a settings file.
  bool declares = false;
};

// Nothing if the scene is missing, or is the end of the run.
std::optional<NodeRef> heading_of(const SceneName& scene, const Snapshot& script);

// A scene's heading, or a symbol's entry in the settings; else where the script introduces it.
std::optional<FileRanges> definition_of(const World& world, const Mention& mention);
// Those in the mention's own file, in order. A speaker also occurs where their id stands alone.
std::vector<Occurrence> highlights_of(const Mention& mention);
// The same in every file. Each file is handed over and let go, so that the project is never all in memory.
void for_each_reference(const World& world, const Mention& mention, bool with_declarations,
                        const std::function<void(const FileRanges&)>& visit, const std::stop_token& stop = {});

}  // namespace dlg::navigation
