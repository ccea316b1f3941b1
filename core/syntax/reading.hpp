#pragma once

// Questions about the tree that several features ask.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// Text of white space alone, or a break.
bool is_spacing(NodeRef node);
// Whether a part of speech puts anything before the player.
bool shows_something(NodeRef part);

// False for a prefix of tags alone.
bool names_speaker(NodeRef prefix);
Identity identity_in(NodeRef prefix);
// A line's children, less its guard and prefix.
NodeRange speech_of(NodeRef line);

// A block and the lines that are attached to it, which make the rest of its paragraph.
NodeRange paragraph_from(NodeRef block);

// The commands that a line runs, in order.
std::vector<NodeRef> commands_of(NodeRef line);
std::vector<std::string_view> arguments_of(NodeRef command);

// The words that a heading's anchor is made from.
std::string heading_words(NodeRef heading);
// The words of speech as they play, with each query as `{key}`.
std::string plain_text(const std::vector<NodeRef>& speech);
std::string plain_text(NodeRange speech);

struct StyledPart {
  Range range;
  Style style = Style::emphasis;
};

struct PlayedText {
  std::string words;
  // They may lie inside each other.
  std::vector<StyledPart> styles;
};

// The same, with what `shown` gives for each query and command, in their order.
PlayedText played_text(const std::vector<NodeRef>& speech, const std::function<std::string(NodeRef)>& shown);

// Without the tag's name.
inline std::string_view id_in(NodeRef id_tag) { return (*id_tag.children().begin()).value(); }

// The line that an option's label comes from: its first block, if that is a line.
std::optional<NodeRef> first_line(NodeRef option);
// The speech that a menu shows for an option.
std::vector<NodeRef> label_of(NodeRef option);
bool has_label(NodeRef option);

// Where more can be written into a jump's label.
Offset end_of_label(NodeRef jump);

// A list's options, from whichever chunks they lie in.
std::vector<NodeRef> options_of(const Snapshot& snapshot, NodeRef list);

}  // namespace dlg
