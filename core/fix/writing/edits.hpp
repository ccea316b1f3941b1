#pragma once

// Small edits that several fixes are made of.

#include <string>
#include <utility>

#include "core/syntax/snapshot.hpp"

namespace dlg {

inline TextEdit insertion(Offset offset, std::string text) { return {{offset, offset}, std::move(text)}; }
// Takes a part out of a line, with the blanks that it would leave doubled or trailing.
TextEdit removal(const Snapshot& snapshot, Range part);
// Takes out a block that has its lines to itself, with the blank line after it.
TextEdit block_removal(const Snapshot& snapshot, Range block);
// Starts a new paragraph with whatever follows `offset`.
TextEdit paragraph_split(const Snapshot& snapshot, Offset offset);
// Puts text at the start of an option, after its condition, where a weight or a label goes.
TextEdit option_lead(const Snapshot& snapshot, NodeRef option, const std::string& text);

}  // namespace dlg
