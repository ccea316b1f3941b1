#pragma once

// Where a run can start, and what can be set before it does.

#include <string>
#include <vector>

#include "core/odds/flow.hpp"

namespace dlg {

// A run starts at an anchor, so this leaves out each heading that lacks one of its own.
std::vector<NodeRef> start_headings(const Snapshot& snapshot);

struct SettableKey {
  std::string name;
  // A variable's type, or else "condition" or "weight".
  std::string type;
  // Only a variable has these two.
  std::optional<std::string> start;
  std::string doc;
  // Empty where the value must be typed.
  std::vector<std::string> choices;
};

// The game's variables, and then the script's undescribed keys.
std::vector<SettableKey> settable_keys(const Flow& flow);

}  // namespace dlg
