#include "core/world/world.hpp"

namespace dlg {

ModelPtr World::model(const std::string& path) const {
  const auto buffer = open.find(path);
  ModelPtr model = files.recall(path);
  if (buffer != open.end()) {
    if (model && model->text.chunks.is_same_version(buffer->second.chunks)) {
      return model;
    }
    model = std::make_shared<ScriptModel>(buffer->second);
  } else {
    const std::optional<std::string> text = files.read(path);
    if (!text) {
      return nullptr;
    }
    const Config config = files.config(path);
    if (model && model->text.config.says_same_as(config) && model->text.text() == *text) {
      return model;
    }
    model = std::make_shared<ScriptModel>(Script(*text, config, executor));
  }
  files.remember(path, model);
  return model;
}

std::optional<Snapshot> World::load(const std::string& path) const {
  if (const auto buffer = open.find(path); buffer != open.end()) {
    return buffer->second;
  }
  const ModelPtr closed = model(path);
  return closed ? std::optional(closed->text) : std::nullopt;
}

std::shared_ptr<const Digest> World::digest(const std::string& path) const {
  if (const auto entry = indexed->find(path); entry != indexed->end() && !open.contains(path)) {
    return entry->second.digest;
  }
  const std::optional<Snapshot> snapshot = load(path);
  return snapshot ? std::make_shared<Digest>(digest_of(*snapshot, encoding)) : nullptr;
}

Config World::config(const std::string& path) const {
  if (const auto buffer = open.find(path); buffer != open.end()) {
    return buffer->second.config;
  }
  const auto entry = indexed->find(path);
  return entry != indexed->end() ? entry->second.config : files.config(path);
}

void World::for_each(const std::function<void(const std::string&, const Config&, const Digest&)>& visit) const {
  auto buffer = open.begin();
  for (auto entry = indexed->begin(); entry != indexed->end() || buffer != open.end();) {
    if (buffer == open.end() || (entry != indexed->end() && entry->first < buffer->first)) {
      visit(entry->first, entry->second.config, *entry->second.digest);
      ++entry;
      continue;
    }
    visit(buffer->first, buffer->second.config, digest_of(buffer->second, encoding));
    entry = indexed->upper_bound(buffer->first);
    ++buffer;
  }
}

}  // namespace dlg
