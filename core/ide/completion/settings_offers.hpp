#pragma once

// Completion inside the settings files. One that is being typed is seldom sound TOML, so this reads only its tokens.

#include <functional>
#include <set>
#include "core/config/editor_settings.hpp"
#include "core/ide/completion/completion.hpp"
#include "core/world/world.hpp"

namespace dlg::completion {

struct SettingsOffer {
  // What an item replaces. It lies on one line, and holds the cursor.
  Range range;
  Offer offer;
};

// The scenes that an expectation could name.
using PlaceList = std::function<std::set<std::string>()>;
std::set<std::string> places_under(const World& world, const std::string& settings_path);

// `file` is the name of either.
SettingsOffer complete_settings(
    std::string_view text, Offset cursor, std::string_view file = editor_settings_name,
    const PlaceList& places = [] { return std::set<std::string>(); });

}  // namespace dlg::completion
