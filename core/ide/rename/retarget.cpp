#include <algorithm>

#include "core/ide/rename/steps.hpp"
#include "core/text/unicode.hpp"

namespace dlg::renaming {
namespace {

std::string spell_target(std::string_view target, bool in_angle_brackets) {
  const bool adds_brackets = !in_angle_brackets && std::ranges::any_of(target, is_blank);
  const std::string_view special = in_angle_brackets || adds_brackets ? "\\<>" : "\\<>()";
  const bool may_hold_entity = target.find(';') != std::string_view::npos;
  std::string written;
  for (const char c : target) {
    written += special.find(c) != std::string_view::npos ? "\\" : "";
    written += c;
    written += c == '&' && may_hold_entity ? "amp;" : "";
  }
  return adds_brackets ? "<" + written + ">" : written;
}

}  // namespace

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
