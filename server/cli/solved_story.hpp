#pragma once

#include <cstdlib>
#include "core/analysis/analysis.hpp"
#include "core/analysis/figures.hpp"

namespace server {

using StoryQuestion = const dlg::Odds& (dlg::Analysis::*)();

// The tests name a method in DIALOGUE_LSP_METHOD, by its number, to try it alone.
inline dlg::SolverLimits limits_for_commands() {
  const char* method = std::getenv("DIALOGUE_LSP_METHOD");
  return method == nullptr ? dlg::SolverLimits{}
                           : dlg::SolverLimits{.runs = 100, .only = static_cast<dlg::Method>(*method - '0')};
}

inline dlg::Figures solved(dlg::Story story, StoryQuestion question) {
  const dlg::Program program = story.onward_program();
  auto odds = std::make_shared<dlg::Odds>((dlg::Analysis(program, limits_for_commands()).*question)());
  return {std::make_shared<dlg::StudiedStory>(std::move(story)), std::move(odds)};
}

}  // namespace server
