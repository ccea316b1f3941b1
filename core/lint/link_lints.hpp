#pragma once

#include <stop_token>

#include "core/world/world.hpp"

namespace dlg {

// The jumps whose target has a file part.
std::vector<NodeRef> jumps_to_files(const Snapshot& snapshot);

// The scene that a missing anchor may mean.
std::optional<std::string_view> nearest_anchor(const Digest& script, std::string_view anchor);

// Whether `link_lints` would find nothing, told without the script's text.
bool all_links_arrive(const World& world, const std::string& path, const Digest& script);

// `missing-script` and `missing-scene`, before any setting or ignore comment is applied.
std::vector<Diagnostic> link_lints(const World& world, const std::string& path, const Snapshot& snapshot,
                                   const std::stop_token& stop = {});

}  // namespace dlg
