#include "core/check/tables/list_table.hpp"

#include <algorithm>

#include "core/check/codes/list_rules.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {

void ListTable::refresh(const Snapshot& snapshot) {
  std::ranges::sort(stale_);
  for (const auto& [first, last] : stale_) {
    findings_.erase(findings_.lower_bound(first), findings_.upper_bound(last));
  }
  const ChunkTree& chunks = snapshot.chunks;
  std::size_t checked = 0;
  for (const auto& [first, last] : stale_) {
    // The chunk before may have lost the rest of its list, and the chunk after may now start one.
    const std::size_t end = chunks.at_label(last).index() + 2;
    auto cursor = chunks.list_start(chunks.at_label(first - 1));
    cursor = cursor.index() < checked ? chunks.at(checked) : cursor;
    while (checked < chunks.size() && cursor.index() < end) {
      std::size_t size = 1;
      if (const Node* list = (*cursor).chunk->outer_list()) {
        const Choice choice(options_of(snapshot, {*cursor, list}));
        size = choice.options.size();
        findings_.erase(findings_.lower_bound((*cursor).label),
                        findings_.upper_bound(choice.options.back().option.place().label));
        if (std::vector<Finding> found = check_list(choice); !found.empty()) {
          findings_[(*cursor).label] = std::move(found);
        }
      }
      for (; size > 0; --size) {
        ++cursor;
      }
      checked = cursor.index();
    }
  }
  stale_.clear();
}

}  // namespace dlg
