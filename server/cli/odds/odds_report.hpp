#pragma once

// A story's odds as `odds` prints them, where it draws no map.

#include "core/analysis/figures.hpp"
#include "server/cli/story_loader.hpp"

namespace server {

struct OddsReport {
  dlg::Figures figures;
  std::vector<dlg::ScriptId> shown;
  // By ScriptId. Each is empty unless jumps are followed.
  std::vector<std::string> names;

  // Of the scripts that are shown.
  std::vector<dlg::SceneId> scenes() const;
  std::string_view script_name(dlg::SceneId scene) const { return names[figures.story().places.script_of(scene)]; }
};

OddsReport report_on(const dlg::Figures& figures, const StoryLoader& loader);

void print_sweep(StoryLoader& loader, const OddsOptions& options);
void print_odds_text(const OddsReport& report);
void print_odds_json(const OddsReport& report);

}  // namespace server
