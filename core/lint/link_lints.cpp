#include "core/lint/link_lints.hpp"

#include <algorithm>
#include <utility>

#include "core/syntax/grammar.hpp"
#include "core/text/looks.hpp"
#include "core/text/similar.hpp"
#include "core/world/misspelt_paths.hpp"
#include "core/world/paths.hpp"
#include "core/world/story_start.hpp"

namespace dlg {
namespace {

// Each suggestion reads all of a script's anchors.
constexpr std::size_t max_suggestions = 20;

struct Destination {
  std::shared_ptr<const Digest> digest;
  // Sorted.
  std::vector<std::string_view> anchors;
  bool is_missing = false;

  bool lacks(std::string_view anchor) const {
    return digest && !anchor.empty() && anchor != end_anchor && !std::ranges::binary_search(anchors, anchor);
  }
};

Destination look_up(const World& world, const std::string& path, std::shared_ptr<const Digest> digest) {
  Destination found{.digest = std::move(digest)};
  if (!found.digest) {
    found.is_missing = world.files.can_look(path) && !world.files.exists(path);
    return found;
  }
  for (const Digest::Scene& scene : found.digest->scenes) {
    found.anchors.emplace_back(scene.anchor);
  }
  std::ranges::sort(found.anchors);
  return found;
}

}  // namespace

std::vector<NodeRef> jumps_to_files(const Snapshot& snapshot) {
  std::vector<NodeRef> jumps;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::jump) && !split_target(node.value()).file.empty()) {
        jumps.push_back(node);
      }
    }
  }
  return jumps;
}

std::optional<std::string_view> nearest_anchor(const Digest& script, std::string_view anchor) {
  std::vector<std::string_view> anchors;
  anchors.reserve(script.scenes.size());
  for (const Digest::Scene& scene : script.scenes) {
    anchors.emplace_back(scene.anchor);
  }
  return nearest(percent_decoded(anchor), anchors);
}

bool all_links_arrive(const World& world, const std::string& path, const Digest& script) {
  std::string_view file;
  Destination destination;
  return std::ranges::all_of(script.links, [&](const Digest::Link& link) {
    if (!names_script(link.file)) {
      return true;
    }
    // The links to one file stand together.
    if (std::exchange(file, link.file) != link.file) {
      const std::string target = resolve_path(path, file);
      destination = look_up(world, target, world.digest(target));
    }
    return !destination.is_missing && !destination.lacks(link.anchor);
  });
}

std::vector<Diagnostic> link_lints(const World& world, const std::string& path, const Snapshot& snapshot,
                                   const std::stop_token& stop) {
  std::vector<Diagnostic> lints;
  std::map<std::string, Destination> destinations;
  std::size_t suggestions = 0;
  const bool has_story = story_start(snapshot.config, path).has_value();
  for (const NodeRef jump : jumps_to_files(snapshot)) {
    const auto [file, anchor] = split_target(jump.value());
    // Without a story, the game may have its own use for any other target.
    if ((!names_script(file) && !has_story) || stop.stop_requested()) {
      continue;
    }
    const auto report_missing = [&, written = file](const std::string& cause, const char* advice) {
      const auto meant = ++suggestions <= max_suggestions ? script_meant_by(world.files, path, written) : std::nullopt;
      lints.push_back({Rule::missing_script, jump.range(), {cause, meant ? meant->advice : advice}});
    };
    if (!names_script(file)) {
      report_missing(in_quotes(file) + " is not the path of a script from this one",
                     "Write one such as act-2.dialogue.md, or start with # for a scene of this script.");
      continue;
    }
    const auto [entry, is_new] = destinations.try_emplace(resolve_path(path, file));
    auto& [target, destination] = *entry;
    if (is_new) {
      destination = look_up(
          world, target,
          target == path ? std::make_shared<const Digest>(digest_of(snapshot, world.encoding)) : world.digest(target));
    }
    if (destination.is_missing) {
      report_missing("There is no script at " + in_quotes(file), "Correct the path, or create the script.");
    } else if (has_story && !destination.digest && world.files.can_look(target)) {
      report_missing(in_quotes(file) + " cannot be read as a script", "Check that file to see why.");
    } else if (has_story && world.config(target).editor->path != snapshot.config.editor->path) {
      report_missing(in_quotes(file) + " is not under the same dialogue-lsp.toml as this script",
                     "Keep one such file, in a folder above both.");
    } else if (destination.lacks(anchor)) {
      const auto meant = ++suggestions <= max_suggestions ? nearest_anchor(*destination.digest, anchor) : std::nullopt;
      const std::string advice = meant ? did_you_mean(anchor, *meant, "#") : "Correct the anchor, or add the scene.";
      lints.push_back({Rule::missing_scene, jump.range(), {excerpt(file), excerpt(anchor), advice}});
    }
  }
  return lints;
}

}  // namespace dlg
