#pragma once

// What it takes to write into a script as its writer would. For a whole scene, see new_scene.hpp.

#include <optional>
#include <string>
#include <string_view>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// That of the line at `near`, else the file's first, else LF.
std::string_view line_ending(const Snapshot& snapshot, Offset near = 0);
std::string_view line_ending(std::string_view text);

// The line that holds `offset`, without its ending or a byte order mark.
Range line_around(const Snapshot& snapshot, Offset offset);
// The spaces and tabs that touch a range, with the range.
Range with_blanks(const Snapshot& snapshot, Range range);

// What a new line starts with to stay in the quotes and options that were opened before `offset`.
std::string margin_at(const Snapshot& snapshot, Offset offset);
// The same, for the inside of a quote or an option.
std::string margin_inside(NodeRef container);
// What puts a new line's text under a block's first character, such as a bullet under a bullet.
std::string margin_before(NodeRef block);
// A margin as a blank line has it.
std::string blank_margin(std::string_view margin);
// Ends a line, leaves a blank one, and starts a new paragraph at the margin.
std::string paragraph_break(std::string_view margin, std::string_view ending);
std::string paragraph_break(const Snapshot& snapshot, Offset offset);

// A speaker's or a tag's name, in quotes if it needs them. Nothing if it cannot be written at all.
std::optional<std::string> written_name(std::string_view name);
// Words, with a backslash before whatever Markdown or dialogue would read as a mark.
std::string as_plain_text(std::string_view words);
// A link's target, which gets angle brackets if it needs them and does not stand in them already.
std::string spell_target(std::string_view target, bool in_angle_brackets = false);

// The text of a heading that has this anchor, without its `#`: “The gate” for the-gate. Nothing if none can.
std::optional<std::string> title_for_anchor(std::string_view anchor);

}  // namespace dlg
