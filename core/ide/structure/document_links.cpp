#include "core/ide/structure/document_links.hpp"

#include <map>

#include "core/ide/navigation/links.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// Other schemes can make an editor run things.
bool is_address(std::string_view target) {
  const std::string start = fold_case(target.substr(0, target.find(':') + 1));
  return start == "https:" || start == "http:" || start == "mailto:";
}

bool names_scene(Target target) { return !target.anchor.empty() && target.anchor != end_anchor; }

struct LinkedFile {
  bool exists = false;
  bool is_script = false;
  std::map<std::string, std::uint32_t, std::less<>> scene_lines;
};

LinkedFile look_at(const Viewpoint& from, const std::string& path) {
  const std::shared_ptr<const Digest> digest = from.is_script(path) ? from.world.digest(path) : nullptr;
  LinkedFile file{.exists = digest || from.world.files.exists(path), .is_script = digest != nullptr};
  if (digest) {
    for (const Digest::Scene& scene : digest->scenes) {
      file.scene_lines.emplace(scene.anchor, scene.heading.begin.line);
    }
  }
  return file;
}

}  // namespace

std::vector<DocumentLink> document_links(const Viewpoint& from, const std::stop_token& stop) {
  std::vector<DocumentLink> links;
  std::map<std::string, LinkedFile> files;
  for (const ChunkRef chunk : from.snapshot().chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if ((!node.is(Kind::link) && !node.is(Kind::image)) || stop.stop_requested()) {
        continue;
      }
      const Range range = node.child(Kind::target).value_or(node).range();
      if (is_address(node.value())) {
        links.push_back({range, std::string(node.value()), /*is_address=*/true});
        continue;
      }
      const Target target = split_target(node.value());
      const std::string path = navigation::path_named(from.path, target.file);
      const auto [entry, is_new] = files.try_emplace(path);
      LinkedFile& file = entry->second;
      if (is_new) {
        file = look_at(from, path);
      }
      if (const auto scene = file.scene_lines.find(target.anchor); scene != file.scene_lines.end()) {
        links.push_back({.range = range, .destination = path, .line = scene->second});
      } else if (file.exists && !target.file.empty() && !(file.is_script && names_scene(target))) {
        links.push_back({range, path});
      }
    }
  }
  return links;
}

}  // namespace dlg
