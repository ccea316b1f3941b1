#include <algorithm>

#include "core/studio/story_map.hpp"
#include "core/text/numbers.hpp"
#include "server/cli/loaded_story.hpp"
#include "server/cli/odds/odds_report.hpp"
#include "server/cli/terminal.hpp"

namespace server {

std::vector<OddsWarning> warnings_of(const dlg::Story& story, const dlg::StoryOdds& odds) {
  std::vector<OddsWarning> warnings;
  dlg::PositionMap positions(story.flow.snapshot, dlg::Encoding::utf8);
  for (const dlg::Surprise& surprise : odds.surprises) {
    const dlg::Position start = positions.position(story.flow.steps[surprise.step].node.range().begin);
    warnings.push_back({start.line + 1, surprise.name(), surprise.message(story.flow)});
  }
  if (odds.stopped_runs > 0) {
    warnings.push_back({std::nullopt, "stopped-runs",
                        "Of " + dlg::format_count(odds.runs) + " simulated runs, " +
                            dlg::format_count(odds.stopped_runs) +
                            " went on for too long and had to be stopped. They count as never ending, though they "
                            "might have ended later."});
  }
  if (odds.exact && std::ranges::any_of(odds.endings, [](const dlg::EndingOdds& ending) { return !ending.min; })) {
    warnings.push_back({std::nullopt, "no-extremes",
                        "The worst and the best that a player could do would take too long to work out, and are left "
                        "out."});
  }
  return warnings;
}

int odds(const OddsOptions& options) {
  const LoadedStory loaded = load_story(options.story);
  const bool is_map = options.format == OddsFormat::dot || options.format == OddsFormat::mermaid;
  const dlg::StoryOdds solved = dlg::solve_story(loaded.story, {.extremes = !is_map, .details = is_map}).value();
  if (is_map) {
    const dlg::StoryMap map = dlg::map_of(loaded.story.flow, solved, what_if_of(options.story));
    Terminal::print(options.format == OddsFormat::dot ? dlg::to_dot(map) : dlg::to_mermaid(map));
  } else if (options.format == OddsFormat::json) {
    print_odds_json(loaded.story, solved);
  } else {
    print_odds_text(loaded.story, solved);
  }
  Terminal::flush();
  return loaded.status;
}

}  // namespace server
