#pragma once

#include <limits>
#include <string>
#include <vector>

#include "core/check/script_index.hpp"
#include "core/world/source_file.hpp"
#include "core/world/world.hpp"

namespace dlg {

// Past every place in a script, for asking who a name or an id turns out to mean.
constexpr Place script_end{std::numeric_limits<Label>::max()};

struct Fix {
  std::string title;
  // In the script itself: in order, and all at once.
  std::vector<TextEdit> edits;
  std::vector<FileChange> other_files;
  // The finding has no other possible meaning, so `check --fix` may apply this unasked.
  bool is_certain = false;
};

struct FixContext {
  const std::string& path;
  const Snapshot& snapshot;
  const ScriptIndex& index;
  const World& world;
  // Spares the work of finding the uncertain fixes, some of which read the whole script.
  bool wants_only_certain = false;
};

// The likeliest first. Each removes its finding, keeps the file's line endings and indentation, and touches nothing
// else.
std::vector<Fix> fixes_for(const FixContext& context, const Diagnostic& diagnostic);

}  // namespace dlg
