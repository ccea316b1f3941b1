#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/world/world.hpp"

namespace dlg {

// For each script that has any: the ids that an earlier script of its game has too, each with the first such script.
using CopiedIds = std::map<std::string, std::map<std::string, std::string, std::less<>>>;

// Which scripts have each line id. It is large, so a linter is given only the copies.
class IdLedger {
 public:
  // A null digest stands for no script. Gives the scripts whose copies now differ.
  std::set<std::string> update(const std::string& path, const IndexedScript& before, const IndexedScript& after,
                               CopiedIds& copies);

 private:
  // In the order of their paths, which lie in `paths_`.
  using Holders = std::vector<const std::string*>;

  std::set<std::string> paths_;
  // By game, and then by id.
  std::map<std::string, std::unordered_map<std::string, Holders>> holders_;
};

// `duplicate-id`, at each id that comes earlier in the script or in another.
void find_duplicate_ids(const Files& files, const std::string& path, const Snapshot& snapshot, const CopiedIds& copies,
                        std::vector<Diagnostic>& found);

}  // namespace dlg
