#include "core/studio/map_formats.hpp"
#include "server/cli/loaded_story.hpp"
#include "server/cli/neighbours.hpp"
#include "server/cli/odds/odds_report.hpp"
#include "server/cli/terminal.hpp"

namespace server {

int odds(const OddsOptions& options) {
  const LoadedStory loaded = load_story(options.story);
  const bool is_map = options.format == OddsFormat::dot || options.format == OddsFormat::mermaid;
  const dlg::StoryOdds solved = dlg::solve_story(loaded.story, {.extremes = !is_map, .details = is_map}).value();
  if (is_map) {
    const dlg::StoryMap map = dlg::map_of(loaded.story.flow, solved, loaded.what_if);
    Terminal::print(options.format == OddsFormat::dot ? dlg::to_dot(map) : dlg::to_mermaid(map));
  } else if (options.format == OddsFormat::json) {
    print_odds_json(loaded.story, solved);
  } else {
    print_odds_text(loaded.story, solved);
  }
  Terminal::flush();
  Neighbours().note_what_is_left_out(loaded.input.path.string(), loaded.story.flow, solved);
  return loaded.status;
}

}  // namespace server
