#pragma once

#include <map>
#include <vector>

#include "core/check/tables/name_table.hpp"
#include "core/syntax/snapshot.hpp"

namespace dlg {

// A script's ignore comments, by the lints that they name.
class IgnoreTable {
 public:
  IgnoreTable() = default;
  // For a thread that has only a snapshot.
  explicit IgnoreTable(const Snapshot& snapshot);

  void note(NodeRef comment, Change change);
  const PlaceTable<Rule>& comments() const { return comments_; }

 private:
  PlaceTable<Rule> comments_;
};

// What the ignore comments cover in one version of a script. It works that out for a lint when first asked about it.
class Silence {
 public:
  Silence(const Snapshot& snapshot, const IgnoreTable& table) : snapshot_(snapshot), table_(table) {}

  bool is_possible() const { return !table_.comments().empty(); }
  bool may_cover(Rule rule) const { return table_.comments().contains(rule); }
  // For a finding that starts at `offset`.
  bool covers(Rule rule, Offset offset);
  // Removes the lints that are covered or switched off, and gives the rest their configured severities.
  void filter(std::vector<Diagnostic>& lints);

 private:
  const Snapshot& snapshot_;
  const IgnoreTable& table_;
  // In order, and apart.
  std::map<Rule, std::vector<Range>> covered_;
};

}  // namespace dlg
