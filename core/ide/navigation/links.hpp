#pragma once

// Where a script names scenes and other files.

#include <optional>
#include <string>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg::navigation {

// A jump, a link, an image or a link definition whose target is an anchor or a relative path.
struct Destination {
  // With escapes and entities decoded.
  std::string target;
  // The link, with any arrow, or the definition.
  Range whole;
  // Without any angle brackets. Nothing for a link that takes its target from a definition.
  std::optional<Range> written;
  bool in_angle_brackets = false;
  // Or to one of its scenes.
  bool leads_to_script = false;

  Range shown() const { return written.value_or(whole); }
};

// In document order: all of them, and those that lead to a script.
std::vector<Destination> all_destinations_in(const Snapshot& snapshot);
std::vector<Destination> destinations_in(const Snapshot& snapshot);

// The file that a target leads to, from the script at `path`.
std::string path_named(const std::string& path, std::string_view file);

}  // namespace dlg::navigation
