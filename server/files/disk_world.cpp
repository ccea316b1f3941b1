#include "server/files/disk_world.hpp"

#include <mutex>
#include <unordered_map>

#include "core/text/looks.hpp"
#include "core/world/paths.hpp"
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

// Reads each folder once, since every script in it may have a jump that needs this.
class LookAlikes {
 public:
  std::optional<std::string> find(const std::string& key) {
    if (is_taken(key)) {
      return key;
    }
    const std::string_view name = dlg::file_name(key);
    const std::string folder = key.substr(0, key.size() - name.size());
    const std::lock_guard lock(mutex_);
    const auto [listing, is_new] = folders_.try_emplace(folder);
    std::error_code error;
    for (std::filesystem::directory_iterator entry(is_new ? path_on_disk(folder).value_or("") : "", error), end;
         !error && entry != end; entry.increment(error)) {
      const std::string other = entry->path().filename().string();
      std::string& least = listing->second.try_emplace(dlg::look_of(other), other).first->second;
      least = std::min(least, other);
    }
    const auto found = listing->second.find(dlg::look_of(name));
    return found != listing->second.end() ? std::optional(folder + found->second) : std::nullopt;
  }

 private:
  std::mutex mutex_;
  // Names by their looks.
  std::map<std::string, std::map<std::string, std::string>> folders_;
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
          .look_alike = [known = std::make_shared<LookAlikes>()](const std::string& key) { return known->find(key); },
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
