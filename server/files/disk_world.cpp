#include "server/files/disk_world.hpp"

#include <mutex>
#include <unordered_map>

#include "server/files/disk.hpp"
#include "server/system/two_threads.hpp"

namespace server {
namespace {

std::optional<std::string> path_on_disk(const std::string& key) { return lsp::Uri::of_key(key).file_path(); }

std::optional<std::string> read_script(const std::string& key) {
  std::optional<FileText> file = read_regular_file(lsp::Uri::of_key(key));
  return !file || file->error || file->refusal ? std::nullopt : std::optional(std::move(file->text));
}

bool is_taken(const std::string& key) {
  const std::optional<std::string> path = path_on_disk(key);
  std::error_code missing;
  return path && std::filesystem::exists(std::filesystem::symlink_status(*path, missing));
}

std::string real_key(const std::string& key) {
  const std::optional<std::string> path = path_on_disk(key);
  return path ? file_uri(real_path(*path)).key() : key;
}

// Lets every story, lint and request share one model of a script, for as long as any of them holds it.
struct ModelStore {
  std::mutex mutex;
  std::unordered_map<std::string, std::weak_ptr<const dlg::ScriptModel>> models;
};

struct SharedSettings {
  explicit SharedSettings(SettingsMeanings known) : cache(std::move(known)) {}

  std::mutex mutex;
  SettingsCache cache;
};

}  // namespace

dlg::Files disk_files() {
  static const auto the_store = std::make_shared<ModelStore>();
  return {.read = read_script,
          .exists = is_taken,
          .can_look = [](const std::string& key) { return path_on_disk(key).has_value(); },
          .identity = real_key,
          .recall =
              [store = the_store](const std::string& key) {
                const std::lock_guard lock(store->mutex);
                const auto found = store->models.find(key);
                return found != store->models.end() ? found->second.lock() : nullptr;
              },
          .remember =
              [store = the_store](const std::string& key, const dlg::ModelPtr& model) {
                const std::lock_guard lock(store->mutex);
                store->models[key] = model;
              }};
}

dlg::World disk_world(dlg::Encoding encoding, SettingsMeanings known) {
  dlg::World world{.files = disk_files(), .executor = side_by_side, .encoding = encoding};
  world.files.config = [settings = std::make_shared<SharedSettings>(std::move(known))](const std::string& key) {
    const std::lock_guard lock(settings->mutex);
    return settings->cache.settings_for(lsp::Uri::of_key(key)).config;
  };
  return world;
}

}  // namespace server
