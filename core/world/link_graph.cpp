#include "core/world/link_graph.hpp"

#include "core/syntax/grammar.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// A target's path, and an anchor in it.
std::set<std::pair<std::string, std::string>> destinations_of(const std::string& path, const Digest* digest) {
  std::set<std::pair<std::string, std::string>> destinations;
  if (digest != nullptr) {
    for (const Digest::Link& link : digest->links) {
      destinations.emplace(resolve_path(path, link.file), link.anchor);
    }
  }
  return destinations;
}

std::optional<std::set<std::string_view>> anchors_of(const Digest* digest) {
  if (digest == nullptr) {
    return std::nullopt;
  }
  std::set<std::string_view> anchors;
  for (const Digest::Scene& scene : digest->scenes) {
    anchors.emplace(scene.anchor);
  }
  return anchors;
}

}  // namespace

LinkGraph::Paths LinkGraph::update(const std::string& path, const Digest* before, const Digest* after) {
  Paths affected;
  relink(path, before, after, affected);
  const auto incoming = sources_.find(path);
  if (incoming == sources_.end()) {
    return affected;
  }
  const auto had = anchors_of(before);
  const auto has = anchors_of(after);
  if (had == has) {
    return affected;
  }
  for (const auto& [anchor, sources] : incoming->second) {
    // A jump that stays broken may now have another scene to suggest.
    if (!had || !has || !(anchor.empty() || (had->contains(anchor) && has->contains(anchor)))) {
      affected.insert(sources.begin(), sources.end());
    }
  }
  return affected;
}

void LinkGraph::relink(const std::string& path, const Digest* before, const Digest* after, Paths& affected) {
  auto dropped = destinations_of(path, before);
  for (const auto& destination : destinations_of(path, after)) {
    if (dropped.erase(destination) == 0) {
      const auto& [target, anchor] = destination;
      Paths& sources = sources_[target][anchor];
      if (sources.empty()) {
        affected.insert(target);
      }
      sources.insert(path);
    }
  }
  for (const auto& [target, anchor] : dropped) {
    auto& by_anchor = sources_[target];
    by_anchor[anchor].erase(path);
    if (by_anchor[anchor].empty()) {
      by_anchor.erase(anchor);
      affected.insert(target);
    }
    if (by_anchor.empty()) {
      sources_.erase(target);
    }
  }
}

Entrances LinkGraph::entrances(const std::string& path) const {
  Entrances entrances;
  if (const auto incoming = sources_.find(path); incoming != sources_.end()) {
    for (const auto& [anchor, sources] : incoming->second) {
      entrances.insert(anchor);
    }
  }
  entrances.erase(std::string(end_anchor));
  return entrances;
}

LinkGraph::Paths LinkGraph::sources(const std::string& path) const {
  Paths found;
  for (const std::string& anchor : entrances(path)) {
    const Paths& some = sources_.at(path).at(anchor);
    found.insert(some.begin(), some.end());
  }
  return found;
}

LinkGraph::Paths LinkGraph::sources_outside(const World::Index& index, const std::string& prefix) const {
  Paths found;
  for (auto target = sources_.lower_bound(prefix); target != sources_.end() && target->first.starts_with(prefix);
       ++target) {
    if (!index.contains(target->first)) {
      for (const auto& [anchor, sources] : target->second) {
        found.insert(sources.begin(), sources.end());
      }
    }
  }
  return found;
}

}  // namespace dlg
