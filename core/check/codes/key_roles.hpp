#pragma once

#include <string_view>
#include <vector>

#include "core/check/finding.hpp"

namespace dlg {

// Gathers the keys that the game is asked for at one moment, when it can give each only one answer.
class KeyRoles {
 public:
  // A guard or a dynamic weight, in document order.
  void add(NodeRef use) { uses_.push_back(use); }
  // The queries in a part of speech, unless it is a jump.
  void add_queries(NodeRef speech);

  // `place` names the moment: "line", "menu" or "random choice".
  void check(std::string_view place, std::vector<Finding>& findings) const;

 private:
  std::vector<NodeRef> uses_;
};

}  // namespace dlg
