#pragma once

// Completion inside the settings files. One that is being typed is seldom sound TOML, so this reads only its tokens.

#include "core/config/editor_settings.hpp"
#include "core/ide/completion/completion.hpp"

namespace dlg::completion {

struct SettingsOffer {
  // What an item replaces. It lies on one line, and holds the cursor.
  Range range;
  Offer offer;
};

// `file` is the name of either.
SettingsOffer complete_settings(std::string_view text, Offset cursor, std::string_view file = editor_settings_name);

}  // namespace dlg::completion
