#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/check/tables/name_counts.hpp"
#include "core/syntax/snapshot.hpp"

namespace dlg {

// The lints that wait for a speaker of some name. They depend on words, so every changed chunk must be noted here,
// whatever its summary. Those that wait in vain cost nothing when diagnostics are gathered.
class SuspectTable {
 public:
  void note(ChunkRef chunk, Change change);
  // `come_or_gone` are the names that have joined the script or left it.
  void refresh(const std::vector<std::string>& come_or_gone, const NameCounts& names, const Cast& cast);

  // At their offsets in the script.
  std::vector<Diagnostic> confirmed(const Snapshot& snapshot) const;

 private:
  // A place's node is the number of a suspect in its chunk.
  NameTable by_speaker_;
  std::vector<std::string> touched_;
  std::set<std::string> known_;
};

}  // namespace dlg
