#pragma once

#include "core/fix/fix.hpp"

namespace dlg {

enum class RefactoringKind { to_random, to_menu, even_odds, write_autos, extract_scene };

struct Refactoring {
  RefactoringKind kind = RefactoringKind::to_random;
  Fix change;
};

// Editors also ask whenever the cursor moves. Such a request is answered on an option's first line only, and reads no
// more than a short script's worth of text.
enum class Trigger { asked, cursor_moved };

// For the innermost option at `offset`, and its list.
std::vector<Refactoring> refactorings_at(const Snapshot& snapshot, Offset offset, Trigger trigger);

}  // namespace dlg
