#include "server/files/disk_world.hpp"

#include <mutex>
#include <unordered_map>

#include "core/world/paths.hpp"
#include "server/files/disk.hpp"
#include "server/files/spellings.hpp"
#include "server/system/two_threads.hpp"

namespace server {
namespace {

std::optional<std::string> read_script(const lsp::Uri& uri, Spellings& spellings) {
  std::optional<FileText> file = spellings.is_exact(uri) ? read_regular_file(uri) : std::nullopt;
  return !file || file->error || file->refusal ? std::nullopt : std::optional(std::move(file->text));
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
  const auto about = [spellings = std::make_shared<Spellings>()](auto answer) {
    return [spellings, answer](const std::string& key) { return answer(lsp::Uri::of_key(key), *spellings); };
  };
  return {.read = about(read_script),
          .exists =
              about([](const lsp::Uri& uri, Spellings& spellings) { return is_there(uri) && spellings.is_exact(uri); }),
          .look_alike = about([](const lsp::Uri& uri, Spellings& spellings) {
            const std::optional<lsp::Uri> found = spellings.look_alike(uri);
            return found ? std::optional(found->key()) : std::nullopt;
          }),
          .can_look = [](const std::string& key) { return platform::has_files_at(lsp::Uri::of_key(key)); },
          .identity = about([](const lsp::Uri& uri, Spellings& spellings) {
            return (spellings.is_exact(uri) ? platform::real_place(uri) : uri).key();
          }),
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
