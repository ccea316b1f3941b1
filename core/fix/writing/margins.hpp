#pragma once

// A script's lines as the file has them. A line's margin is the indentation and the `>` marks that keep it inside its
// options and quotes.

#include <optional>
#include <string>
#include <string_view>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// That of the line at `near`, else that of the line above, else LF. It lasts as long as the snapshot.
std::string_view line_ending(const Snapshot& snapshot, Offset near = 0);

// The line that holds `offset`, without its ending or a byte order mark.
Range line_around(const Snapshot& snapshot, Offset offset);
// The script's end if there is no next line.
Offset start_of_next_line(const Snapshot& snapshot, Offset offset);
std::optional<Range> line_above(const Snapshot& snapshot, Offset offset);

// The spaces and tabs that touch a range, with the range.
Range with_blanks(const Snapshot& snapshot, Range range);
// The blanks after `offset` and, if they end the line, that ending and the next line's margin.
Range gap_after(const Snapshot& snapshot, Offset offset);

// Whether a stretch of a line holds only blanks and quote marks.
bool is_margin(const Snapshot& snapshot, Range range);
// What a new line starts with to stay in the quotes and options that were opened before `offset`.
std::string margin_at(const Snapshot& snapshot, Offset offset);
// The same, for the inside of a quote or an option.
std::string margin_inside(NodeRef container);
// What puts a new line's text under a block's first character, such as a bullet under a bullet.
std::string margin_before(NodeRef block);
// A margin as a blank line has it.
std::string blank_margin(std::string_view margin);
// Whole lines, taken out of the containers that have one margin and put into those that have another.
std::string with_margin(std::string_view lines, std::string_view from, std::string_view to);

// Ends a line, leaves a blank one, and starts a new paragraph at the margin.
std::string paragraph_break(std::string_view margin, std::string_view ending);
std::string paragraph_break(const Snapshot& snapshot, Offset offset);

}  // namespace dlg
