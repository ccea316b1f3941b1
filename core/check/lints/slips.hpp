#pragma once

// The lints that know their own remedies, so that a finding and its fixes come from one reading.

#include <optional>
#include <string>
#include <vector>

#include "core/syntax/node_ref.hpp"

namespace dlg {

struct Remedy {
  std::string title;
  std::vector<TextEdit> edits;
};

struct Slip {
  Diagnostic finding;
  // The likeliest first.
  std::vector<Remedy> remedies;
};

using Slips = std::vector<Slip>;

Slips slips_in(ChunkRef chunk);

// For a view into the text of the node's chunk.
inline Range range_of(std::string_view part, NodeRef near) {
  return range_in(near.owner().chunk->text(), part) + near.owner().offset;
}
// From an offset in the node's chunk to the end of that line of the file, less any id or blanks there.
std::string_view rest_of_row(Offset offset, NodeRef near);
// Puts a backslash there.
Remedy keeping_as_text(Offset offset);

// row_marks.cpp: `missing-space`, `foreign-mark`, `accidental-scene`, `accidental-menu`, and a bare marker
void find_row_slips(NodeRef line, std::optional<NodeRef> parent, Slips& slips);
void find_accidental_scene(NodeRef heading, Slips& slips);
void find_accidental_menu(NodeRef list, Slips& slips);

// inline_marks.cpp: `tag-in-text`, `unread-emphasis`, `foreign-mark` and `broken-comment`
void find_inline_slips(NodeRange speech, Slips& slips);
void find_cut_prefix(NodeRef prefix, Slips& slips);
void find_open_comment(NodeRef comment, Slips& slips);

// silent_lines.cpp: `empty-speech` and `lost-speaker`
void find_empty_speech(NodeRef line, std::optional<NodeRef> parent, Slips& slips);
void find_lost_speaker(NodeRef above, NodeRef line, Slips& slips);

}  // namespace dlg
