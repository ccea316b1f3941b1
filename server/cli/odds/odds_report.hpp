#pragma once

// A story's odds as `odds` prints them, where it draws no map.

#include "core/odds/story_odds.hpp"

namespace server {

void print_odds_text(const dlg::Story& story, const dlg::StoryOdds& odds);
void print_odds_json(const dlg::Story& story, const dlg::StoryOdds& odds);

}  // namespace server
