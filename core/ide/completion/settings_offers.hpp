#pragma once

// Completion inside dialogue-lsp.toml. A file that is being typed is seldom sound TOML, so this reads only its tokens.

#include "core/ide/completion/completion.hpp"

namespace dlg::completion {

struct SettingsOffer {
  // What an item replaces. It lies on one line, and holds the cursor.
  Range range;
  Offer offer;
};

SettingsOffer complete_settings(std::string_view text, Offset cursor);

}  // namespace dlg::completion
