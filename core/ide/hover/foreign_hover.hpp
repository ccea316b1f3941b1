#pragma once

#include <optional>

#include "core/ide/hover/markup.hpp"
#include "core/syntax/snapshot.hpp"

namespace dlg {

// Explains another tool's notation at the offset, and gives its range. It writes nothing if there is none.
std::optional<Range> describe_foreign_notation(const Snapshot& snapshot, Offset offset, Markup& markup);

}  // namespace dlg
