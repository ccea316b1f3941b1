#include <algorithm>

#include "core/fix/editing.hpp"
#include "core/ide/rename/steps.hpp"

namespace dlg::renaming {

TextEdit retarget(const Snapshot& snapshot, const navigation::Destination& destination, std::string_view target) {
  const Range range = *destination.written;
  const std::string before = snapshot.text(range);
  const std::string after = spell_target(target, destination.in_angle_brackets);
  const auto hash = static_cast<Offset>(std::min(before.find('#'), before.size()));
  if (hash < before.size() && after.starts_with(before.substr(0, hash + 1))) {
    return {{range.begin + hash + 1, range.end}, after.substr(hash + 1)};
  }
  if (after.ends_with(before.substr(hash))) {
    return {{range.begin, range.begin + hash}, after.substr(0, after.size() - (before.size() - hash))};
  }
  return {range, after};
}

}  // namespace dlg::renaming
