#pragma once

#include "core/analysis/analysis.hpp"
#include "core/analysis/figures.hpp"

namespace server {

// `question` is one of Analysis's.
inline dlg::Figures solved(dlg::Story story, const dlg::Odds& (dlg::Analysis::*question)()) {
  const dlg::Program program = story.onward_program();
  auto odds = std::make_shared<dlg::Odds>((dlg::Analysis(program).*question)());
  return {std::make_shared<dlg::StudiedStory>(std::move(story)), std::move(odds)};
}

}  // namespace server
