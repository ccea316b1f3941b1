#pragma once

// A story's odds in each of the forms that `odds` prints.

#include "core/odds/story_odds.hpp"

namespace server {

struct OddsWarning {
  // From 1. Nothing where it is about the whole story.
  std::optional<std::uint32_t> line;
  std::string_view kind;
  std::string message;
};

std::vector<OddsWarning> warnings_of(const dlg::Story& story, const dlg::StoryOdds& odds);

// As a table shows it.
std::string title_of(const dlg::Scene& scene);

void print_odds_text(const dlg::Story& story, const dlg::StoryOdds& odds);
void print_odds_json(const dlg::Story& story, const dlg::StoryOdds& odds);

}  // namespace server
