#include "core/lint/duplicate_ids.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/syntax/reading.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// The ids that one version of a script has in its game, and the other has not.
std::unordered_set<std::string_view> ids_only_in(const IndexedScript& one, const IndexedScript& other) {
  if (!one.digest) {
    return {};
  }
  std::unordered_set<std::string_view> ids(one.digest->line_ids.begin(), one.digest->line_ids.end());
  if (other.digest && other.config.game_path() == one.config.game_path()) {
    for (const std::string& id : other.digest->line_ids) {
      ids.erase(id);
    }
  }
  return ids;
}

}  // namespace

std::set<std::string> IdLedger::update(const std::string& path, const IndexedScript& before, const IndexedScript& after,
                                       CopiedIds& copies) {
  std::set<std::string> affected;
  const auto note = [&](const std::string& holder, const std::string& id, const std::string* first) {
    if (first != nullptr && *first != holder) {
      copies[holder][id] = *first;
      affected.insert(holder);
    } else if (const auto own = copies.find(holder); own != copies.end() && own->second.erase(id) > 0) {
      affected.insert(holder);
      if (own->second.empty()) {
        copies.erase(own);
      }
    }
  };
  const std::string* script = &*paths_.insert(path).first;
  const auto change = [&](const std::string& game, const std::string& id, bool holds) {
    Holders& holders = holders_[game][id];
    const auto place = std::ranges::lower_bound(holders, path, {},
                                                [](const std::string* holder) { return std::string_view(*holder); });
    const bool changes_first = place == holders.begin();
    holds ? holders.insert(place, script) : holders.erase(place);
    note(path, id, holds ? holders.front() : nullptr);
    for (std::size_t i = 0; changes_first && i < holders.size(); ++i) {
      note(*holders[i], id, holders.front());
    }
    if (holders.empty()) {
      holders_[game].erase(id);
    }
  };
  for (const std::string_view id : ids_only_in(before, after)) {
    change(before.config.game_path(), std::string(id), false);
  }
  for (const std::string_view id : ids_only_in(after, before)) {
    change(after.config.game_path(), std::string(id), true);
  }
  return affected;
}

void find_duplicate_ids(const Files& files, const std::string& path, const Snapshot& snapshot, const CopiedIds& copies,
                        std::vector<Diagnostic>& found) {
  const auto own = copies.find(path);
  const auto earlier_script = [&](std::string_view id) -> const std::string* {
    if (own == copies.end()) {
      return nullptr;
    }
    // A link to the script is no other script.
    const auto copy = own->second.find(id);
    return copy != own->second.end() && files.identity(copy->second) != files.identity(path) ? &copy->second : nullptr;
  };
  std::unordered_map<std::string_view, Range> first;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef tag : chunk.nodes()) {
      if (!tag.has(Flag::line_id)) {
        continue;
      }
      const std::string_view id = id_in(tag);
      if (const auto [entry, is_new] = first.try_emplace(id, tag.range()); !is_new) {
        found.push_back({Rule::duplicate_id, tag.range(), {excerpt(id), "An earlier line"}});
        found.back().related = Related{entry->second, "The first line with this id"};
      } else if (const std::string* other = earlier_script(id)) {
        found.push_back(
            {Rule::duplicate_id, tag.range(), {excerpt(id), "A line in " + excerpt(relative_path(path, *other))}});
      }
    }
  }
}

}  // namespace dlg
