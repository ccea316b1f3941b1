#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace server {

// The versions of a document whose tokens the client may hold. A snapshot stands for its tokens at almost no cost.
class TokenHistory {
 public:
  // Gives a result id that no document has had.
  std::string remember(const dlg::Snapshot& snapshot);
  std::optional<dlg::Snapshot> recall(const std::string& result_id);

 private:
  struct Entry {
    std::string result_id;
    dlg::Snapshot snapshot;
  };

  // The most recently used is last.
  std::vector<Entry> entries_;
};

}  // namespace server
