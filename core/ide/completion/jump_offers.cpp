// Scenes, the end and other scripts.

#include <algorithm>
#include <optional>
#include <set>

#include "core/fix/writing/spelling.hpp"
#include "core/ide/completion/completion.hpp"
#include "core/ide/completion/offers.hpp"
#include "core/ide/structure/scene_search.hpp"
#include "core/syntax/grammar.hpp"
#include "core/world/paths.hpp"

namespace dlg::completion {
namespace {

constexpr std::string_view end_detail = "ends the run";

bool can_be_written(const Digest::Scene& scene) { return scene.anchor.find_first_of("\t\r\n") == std::string::npos; }

// Those that a jump can reach.
std::vector<Digest::Scene> scenes_in(const Viewpoint& from, const std::string& path) {
  const std::shared_ptr<const Digest> digest = from.is_script(path) ? from.world.digest(path) : nullptr;
  std::vector<Digest::Scene> scenes;
  std::set<std::string_view> seen;
  if (digest) {
    for (const Digest::Scene& scene : digest->scenes) {
      if (can_be_written(scene) && seen.insert(scene.anchor).second) {
        scenes.push_back(scene);
      }
    }
  }
  return scenes;
}

// Nothing for the script itself. A path with a `#` cannot be written, since targets are not percent-decoded.
std::optional<std::string> file_part(const Viewpoint& from, const std::string& path) {
  if (path == from.path || path.find('/') == std::string::npos || from.path.find('/') == std::string::npos) {
    return std::nullopt;
  }
  const std::string file = relative_path(from.path, path);
  const bool leads_there = resolve_path(from.path, file) == path && file.find_first_of("#\r\n") == std::string::npos;
  return leads_there ? std::optional(file) : std::nullopt;
}

std::set<std::string> other_scripts(const Viewpoint& from) {
  std::set<std::string> files;
  const auto add = [&](const auto& scripts) {
    for (const auto& [path, script] : scripts) {
      if (std::optional<std::string> file = file_part(from, path)) {
        files.insert(std::move(*file));
      }
    }
  };
  add(*from.world.indexed);
  add(from.world.open);
  return files;
}

Item link_item(const Site& site, const std::string& title, const std::string& target, ItemKind kind, Rank rank) {
  const std::string label = as_plain_text(title);
  const std::string tail = "](" + spell_target(target) + ")";
  const std::string text = "[" + label + tail;
  // VS Code holds the space that is typed next against the filter, and would sort by where each title has its first.
  const std::string lead = site.typed.empty() ? site.opener : "";
  return {.label = text,
          .kind = kind,
          .text = text,
          .rank = rank,
          .filter = site.typed.starts_with('[') ? text : lead + title + " " + target,
          .snippet = "[${1:" + snippet_text(label) + "}" + snippet_text(tail)};
}

Rank rank_of_script(const std::string& file) {
  return file.find('/') == std::string::npos ? Rank::possible : Rank::remote;
}

// A game has too many to list, so they come once a part of a title is typed.
void add_scenes_elsewhere(const Viewpoint& from, const Site& site, Items& items) {
  const std::string_view words = std::string_view(site.typed).substr(site.typed.starts_with('[') ? 1 : 0);
  if (words.empty()) {
    return;
  }
  std::set<std::string> targets;
  for (const auto& [path, scene] : search_scenes(from.world, words)) {
    const auto file = targets.size() < max_items && can_be_written(scene) ? file_part(from, path) : std::nullopt;
    if (file && targets.insert(*file + "#" + scene.anchor).second) {
      items.push_back(link_item(site, scene.title, *file + "#" + scene.anchor, ItemKind::scene, rank_of_script(*file)));
    }
  }
}

}  // namespace

Items offer_links(const Viewpoint& from, const Site& site) {
  Items items;
  // Stories mostly go forward, and seldom back to the start of the scene that they are in.
  std::vector<Digest::Scene> scenes = scenes_in(from, from.path);
  const Position here = PositionMap(from.snapshot(), from.world.encoding).positions(site.range).begin;
  const auto next =
      std::ranges::find_if(scenes, [&](const Digest::Scene& scene) { return scene.heading.begin > here; });
  const bool is_in_scene = next != scenes.begin();
  std::ranges::rotate(scenes, next);
  for (const Digest::Scene& scene : scenes) {
    const Rank rank = is_in_scene && &scene == &scenes.back() ? Rank::possible : Rank::likely;
    items.push_back(link_item(site, scene.title, "#" + scene.anchor, ItemKind::scene, rank));
  }
  items.push_back(link_item(site, "The end", "#" + std::string(end_anchor), ItemKind::keyword, Rank::likely));
  items.back().detail = end_detail;
  add_scenes_elsewhere(from, site, items);
  for (const std::string& file : other_scripts(from)) {
    const std::string name = file.substr(file.rfind('/') + 1);
    items.push_back(link_item(site, name.substr(0, name.size() - (has_script_suffix(name) ? script_suffix.size() : 0)),
                              file, ItemKind::script, rank_of_script(file)));
  }
  return items;
}

Items offer_targets(const Viewpoint& from, const Site& site) {
  Items items = offer_anchors(from, {.owner = ""});
  for (Item& item : items) {
    item.label = item.text = "#" + item.text;
  }
  const std::string anchor = site.owner->empty() ? "" : "#" + *site.owner;
  const std::string lead = site.typed.starts_with('<') ? "<" : "";
  const std::string here = site.typed.starts_with(lead + "./") ? "./" : "";
  for (const std::string& file : other_scripts(from)) {
    const std::string spelled = here + file;
    items.push_back({file, ItemKind::script, "", spell_target(spelled + anchor), rank_of_script(file), lead + spelled});
  }
  return items;
}

Items offer_anchors(const Viewpoint& from, const Site& site) {
  Items items;
  const bool is_local = site.owner->empty();
  for (const Digest::Scene& scene : scenes_in(from, is_local ? from.path : resolve_path(from.path, *site.owner))) {
    items.push_back({scene.anchor, ItemKind::scene, scene.title, scene.anchor});
  }
  if (is_local) {
    items.push_back({std::string(end_anchor), ItemKind::keyword, std::string(end_detail), std::string(end_anchor)});
  }
  return items;
}

}  // namespace dlg::completion
