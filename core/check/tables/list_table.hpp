#pragma once

#include <map>
#include <utility>
#include <vector>

#include "core/check/finding.hpp"
#include "core/syntax/snapshot.hpp"

namespace dlg {

// The findings of the lists that span chunks. A list is checked again only when a summary in or beside it changes.
class ListTable {
 public:
  // Something changed between these labels, both included.
  void note(Label first, Label last) { stale_.emplace_back(first, last); }
  void refresh(const Snapshot& snapshot);

  // By the label of each list's first chunk. A sound list has no entry.
  const std::map<Label, std::vector<Finding>>& findings() const { return findings_; }

 private:
  std::vector<std::pair<Label, Label>> stale_;
  std::map<Label, std::vector<Finding>> findings_;
};

}  // namespace dlg
