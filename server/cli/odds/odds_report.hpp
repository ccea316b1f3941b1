#pragma once

// A story's odds as `odds` prints them, where it draws no map.

#include "core/analysis/figures.hpp"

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

void print_odds_text(const OddsReport& report);
void print_odds_json(const OddsReport& report);

}  // namespace server
