#pragma once

// What the cursor is on.

#include <optional>
#include <string>
#include <variant>

#include "core/world/source_file.hpp"
#include "core/world/world.hpp"

namespace dlg::navigation {

struct SceneName {
  std::string script;
  // Empty for the script as a whole.
  std::string anchor;
  // Where its heading starts, if an earlier one has the same anchor and so takes every jump.
  std::optional<Offset> shadowed_at;

  bool is_named_by(const std::string& from, std::string_view file, std::string_view target_anchor) const;
};

struct SharedName {
  Symbol symbol;
  // See settings_path_for.
  std::string settings;
  // For an id, whose it is. Another script may give the same id to someone else.
  std::optional<std::string> speaker;
  // Where only what fills the hole of this pattern is written.
  std::string pattern;
};

struct Mention {
  std::variant<SceneName, SharedName> subject;
  SourceFile file;
  Range range;
};

// In a script or a settings file.
std::optional<Mention> mention_at(const World& world, const std::string& path, Position position);

}  // namespace dlg::navigation
