#pragma once

// What the kinds of rename share.

#include "core/ide/navigation/links.hpp"
#include "core/ide/navigation/settings_names.hpp"
#include "core/ide/rename/rename.hpp"

namespace dlg::renaming {

std::string scene_title(const World& world, const navigation::SceneName& scene);
// The name is trimmed, not empty and on one line.
std::vector<FileChange> rename_scene(const World& world, const navigation::Mention& mention, std::string_view title,
                                     const std::stop_token& stop);
std::vector<FileChange> rename_symbol(const World& world, const navigation::Mention& mention, std::string_view name,
                                      const std::stop_token& stop);

// For a key that has an entry, in a game that `has_holes`.
bool has_holes(const Description& description);
std::vector<FileChange> rename_among_families(const World& world, const navigation::SharedName& old_name,
                                              const navigation::SettingsNames& settings, std::string_view typed,
                                              const std::stop_token& stop);

// Rewrites the start and the places that a dialogue-lsp.toml names. `respell` takes a file and the `#anchor` or `:LINE`
// after it, and gives what is to stand for both, if that changes.
using Respell = std::function<std::optional<std::string>(std::string_view file, std::string_view within)>;
std::optional<FileChange> change_of_places(const World& world, const std::string& settings_path,
                                           const Respell& respell);

// Points a written destination at another target, and changes only its file or its anchor where that is enough.
TextEdit retarget(const Snapshot& snapshot, const navigation::Destination& destination, std::string_view target);

}  // namespace dlg::renaming
