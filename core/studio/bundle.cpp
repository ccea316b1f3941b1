#include "core/studio/bundle.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "core/world/paths.hpp"

namespace dlg {
namespace {

struct BundleStore {
  std::map<std::string, std::string> texts;
  std::map<std::string, std::shared_ptr<const CompilerSettings>> compiler;
  std::map<std::string, std::shared_ptr<const EditorSettings>> editor;
  std::map<std::string, ModelPtr> models;
};

template <typename Settings>
void take_nearest(const std::map<std::string, Settings>& all, const std::vector<std::string>& places,
                  Settings& nearest) {
  const auto place = std::ranges::find_if(places, [&](const std::string& path) { return all.contains(path); });
  nearest = place != places.end() && all.at(*place) ? all.at(*place) : nearest;
}

}  // namespace

void Layout::include(const std::string& path) {
  const std::string shared = folder_ ? std::string(path.begin(), std::ranges::mismatch(path, *folder_).in1) : path;
  folder_ = shared.substr(0, shared.rfind('/') + 1);
}

void Layout::include(const std::string& script, const Config& config) {
  include(script);
  if (!config.editor->path.empty()) {
    include(config.editor->path);
  }
}

std::string Layout::place_of(const std::string& path) const {
  return path.starts_with(*folder_) ? path.substr(folder_->size()) : std::string(file_name(path));
}

void Layout::check_jump(const std::string& from, const std::string& file) const {
  const std::string elsewhere = "/a folder of another name/";
  if (resolve_path(elsewhere + place_of(from), file) != elsewhere + place_of(resolve_path(from, file))) {
    throw std::invalid_argument(
        "The jump to " + excerpt(file) + " in " + place_of(from) +
        " leaves the story's folder and comes back, so it would lead nowhere in a copy. Write it as " +
        relative_path(from, resolve_path(from, file)) + ".");
  }
}

World bundle_world(Bundle bundle) {
  const auto store = std::make_shared<BundleStore>();
  for (auto& [place, text] : bundle) {
    const std::string path = bundled_path(place);
    if (file_name(path) == compiler_settings_name) {
      store->compiler[path] = read_compiler_settings(path, text).settings;
    } else if (file_name(path) == editor_settings_name) {
      store->editor[path] = read_editor_settings(path, text).settings;
    }
    store->texts[path] = std::move(text);
  }
  World world;
  world.files.exists = [store](const std::string& path) { return store->texts.contains(path); };
  world.files.read = [store](const std::string& path) {
    return store->texts.contains(path) ? std::optional(store->texts.at(path)) : std::nullopt;
  };
  world.files.config = [store](const std::string& path) {
    Config config;
    take_nearest(store->compiler, places_above(path, compiler_settings_name), config.compiler);
    take_nearest(store->editor, places_above(path, editor_settings_name), config.editor);
    return config;
  };
  world.files.recall = [store](const std::string& path) { return store->models[path]; };
  world.files.remember = [store](const std::string& path, const ModelPtr& model) { store->models[path] = model; };
  return world;
}

}  // namespace dlg
