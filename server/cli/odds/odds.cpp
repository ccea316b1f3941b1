#include "core/studio/map_formats.hpp"
#include "server/cli/neighbours.hpp"
#include "server/cli/odds/odds_report.hpp"
#include "server/cli/solved_story.hpp"
#include "server/cli/story_loader.hpp"
#include "server/cli/terminal.hpp"

namespace server {

std::vector<dlg::SceneId> OddsReport::scenes() const {
  std::vector<dlg::SceneId> ids;
  for (const dlg::ScriptId id : shown) {
    const dlg::StoryScript& script = figures.story().places.scripts[id];
    for (dlg::SceneId scene = 0; scene < script.flow().scenes.size(); ++scene) {
      ids.push_back(script.first_scene + scene);
    }
  }
  return ids;
}

OddsReport report_on(const dlg::Figures& figures, const StoryLoader& loader) {
  OddsReport report{figures, scripts_to_show(figures.story())};
  for (const dlg::StoryScript& script : figures.story().places.scripts) {
    report.names.push_back(figures.story().follows ? loader.name_of(script) : "");
  }
  return report;
}

int odds(const OddsOptions& options) {
  StoryLoader loader(options.story);
  if (!options.sweep.empty()) {
    print_sweep(loader, options);
    Terminal::flush();
    return loader.status();
  }
  const bool is_map = options.format == OddsFormat::dot || options.format == OddsFormat::mermaid;
  if (is_map) {
    loader.include_folder();
  }
  const dlg::Figures figures =
      solved(loader.load(), is_map ? &dlg::Analysis::with_details : &dlg::Analysis::with_extremes);
  if (is_map) {
    Terminal::print((options.format == OddsFormat::dot ? dlg::to_dot : dlg::to_mermaid)(dlg::map_of(figures)));
  } else {
    (options.format == OddsFormat::json ? print_odds_json : print_odds_text)(report_on(figures, loader));
  }
  Terminal::flush();
  Neighbours(loader.files()).note_what_is_left_out(loader.input().path, figures);
  return loader.status();
}

}  // namespace server
