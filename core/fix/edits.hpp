#pragma once

// Small edits that several fixes are made of.

#include <optional>
#include <string>

#include "core/syntax/snapshot.hpp"

namespace dlg {

inline TextEdit insertion(Offset offset, std::string text) { return {{offset, offset}, std::move(text)}; }
// Takes a part out of a line, with the blanks that it would leave doubled or trailing.
TextEdit removal(const Snapshot& snapshot, Range part);
// Takes out a block that has its lines to itself, with the blank line after it.
TextEdit block_removal(const Snapshot& snapshot, Range block);

// The blanks after `offset` and, if they end the line, that ending and the next line's margin.
Range gap_after(const Snapshot& snapshot, Offset offset);
// Starts a new paragraph with whatever follows `offset`.
TextEdit paragraph_split(const Snapshot& snapshot, Offset offset);

// Whether a stretch of a line holds only blanks and quote marks.
bool is_margin(const Snapshot& snapshot, Range range);
// The line before the one that holds `offset`.
std::optional<Range> line_above(const Snapshot& snapshot, Offset offset);
// Whole lines, taken out of the containers that have one margin and put into those that have another.
std::string with_margin(std::string_view lines, std::string_view from, std::string_view to);

// Puts text at the start of an option, after its condition, where a weight or a label goes.
TextEdit option_lead(const Snapshot& snapshot, NodeRef option, const std::string& text);

std::string code_span(std::string_view code);
std::string jump_text(std::string_view label, std::string_view anchor);
// A writer's words in a fix's title.
std::string quoted_words(std::string_view words);

}  // namespace dlg
