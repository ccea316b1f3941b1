#include "core/project/project.hpp"

#include "core/check/chunk_check.hpp"
#include "core/syntax/document.hpp"

namespace dlg {

std::optional<Snapshot> Project::load(const std::string& path) const {
  if (const auto buffer = open.find(path); buffer != open.end()) {
    return buffer->second;
  }
  const std::optional<std::string> text = read(path);
  if (!text) {
    return std::nullopt;
  }
  const auto entry = indexed->find(path);
  Document document(check_chunk);
  document.load(*text, entry != indexed->end() ? entry->second.config : Config{});
  return document.snapshot();
}

std::shared_ptr<const Digest> Project::digest(const std::string& path) const {
  if (const auto entry = indexed->find(path); entry != indexed->end() && !open.contains(path)) {
    return entry->second.digest;
  }
  const std::optional<Snapshot> snapshot = load(path);
  return snapshot ? std::make_shared<Digest>(digest_of(*snapshot, encoding)) : nullptr;
}

void Project::for_each(const std::function<void(const std::string&, const Config&, const Digest&)>& visit) const {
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
