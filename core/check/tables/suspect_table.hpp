#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/check/tables/name_counts.hpp"
#include "core/syntax/snapshot.hpp"

namespace dlg {

// The lints that wait to learn how the rest of the script uses a name. They depend on words, so every changed chunk
// must be noted here, whatever its summary. Those that wait in vain cost nothing when diagnostics are gathered.
class SuspectTable {
 public:
  void note(ChunkRef chunk, Change change);
  // `recounted` are the names whose uses have changed.
  void refresh(const std::vector<std::string>& recounted, const NameCounts& names, const Cast& cast);

  // At their offsets in the script.
  std::vector<Diagnostic> confirmed(const Snapshot& snapshot) const;

 private:
  // A place's node is the number of a suspect in its chunk. Labels are filed by their looks.
  NameTable labels_;
  std::map<std::string, std::uint32_t> weights_;
  NameTable strangers_;
  std::vector<std::string> touched_;
  // The labels that are a speaker's, and the strangers that never speak again.
  std::set<std::string> named_;
  std::set<std::string> lone_;
};

}  // namespace dlg
