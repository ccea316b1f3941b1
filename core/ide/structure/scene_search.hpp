#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/world/world.hpp"

namespace dlg {

constexpr std::size_t max_scenes_found = 10'000;

struct FoundScene {
  std::string path;
  Digest::Scene scene;
};

// The scenes of every script whose title or anchor fits the query, the best first.
std::vector<FoundScene> search_scenes(const World& world, std::string_view query);

}  // namespace dlg
