#include "core/ide/structure/scene_search.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "core/ide/search_pattern.hpp"
#include "core/text/unicode.hpp"

namespace dlg {

std::vector<FoundScene> search_scenes(const World& world, std::string_view query) {
  query = trim(query);
  const SearchPattern pattern(query.substr(query.starts_with('#') ? 1 : 0));
  std::map<SearchPattern::Fit, std::vector<FoundScene>> by_fit;
  world.for_each([&](const std::string& path, const Config& /*config*/, const Digest& digest) {
    for (const Digest::Scene& scene : digest.scenes) {
      std::optional<SearchPattern::Fit> fit = pattern.fit(scene.title);
      fit = fit ? fit : pattern.fit(scene.anchor);
      if (fit && !trim(scene.title).empty() && by_fit[*fit].size() < max_scenes_found) {
        by_fit[*fit].push_back({path, scene});
      }
    }
  });
  std::vector<FoundScene> found;
  for (auto& [fit, scenes] : by_fit) {
    std::ranges::move(scenes, std::back_inserter(found));
  }
  found.resize(std::min(found.size(), max_scenes_found));
  return found;
}

}  // namespace dlg
