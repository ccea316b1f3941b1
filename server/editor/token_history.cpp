#include "server/editor/token_history.hpp"

#include <algorithm>

namespace server {

std::string TokenHistory::remember(const dlg::Snapshot& snapshot) {
  // More than one, since a client that cancels a request goes on from an earlier answer.
  constexpr std::size_t kept = 3;
  static std::uint64_t last_id = 0;
  if (entries_.size() == kept) {
    entries_.erase(entries_.begin());
  }
  entries_.push_back({std::to_string(++last_id), snapshot});
  return entries_.back().result_id;
}

std::optional<dlg::Snapshot> TokenHistory::recall(const std::string& result_id) {
  const auto found = std::ranges::find(entries_, result_id, &Entry::result_id);
  if (found == entries_.end()) {
    return std::nullopt;
  }
  std::rotate(found, found + 1, entries_.end());
  return entries_.back().snapshot;
}

}  // namespace server
