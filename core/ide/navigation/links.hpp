#pragma once

// Where a script names scenes and other scripts.

#include <optional>
#include <string>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg::navigation {

// A jump, a link to a scene or script, or a link definition that could serve one.
struct Destination {
  // With escapes and entities decoded.
  std::string target;
  // The link, with any arrow, or the definition.
  Range whole;
  // Without any angle brackets. Nothing for a link that takes its target from a definition.
  std::optional<Range> written;
  bool in_angle_brackets = false;

  Range shown() const { return written.value_or(whole); }
};

// In document order.
std::vector<Destination> destinations_in(const Snapshot& snapshot);

// The script that a target leads to, from the script at `path`.
std::string script_named(const std::string& path, std::string_view file);

}  // namespace dlg::navigation
