#pragma once

#include <cstdint>

#include "core/text/range.hpp"

namespace dlg {

// The dialogue tree. Each comment gives a node's children, and what its value holds.
enum class Kind : std::uint8_t {
  // Blocks.
  quote,    // Blocks. It is an if block when markers are among them, each starting a branch.
  marker,   // keyword [guard]
  list,     // options
  option,   // [guard] [weight] blocks
  heading,  // speech; its anchor
  line,     // [guard] [prefix] speech
  ignored,  // Markdown that the settings leave out. One inside a paragraph follows that paragraph's lines.
  comment,  // a block comment; its source

  // What leads a block.
  keyword,
  guard,   // a condition on its parent; the key
  weight,  // the number or key before the `%`
  prefix,  // [speaker_name] [speaker_id] tags
  speaker_name,
  speaker_id,  // without the `@`

  // Speech.
  text,        // the words, with escapes and entities decoded
  line_break,  // a break that stays inside the line
  styled,      // speech in emphasis, bold or strikethrough
  tag,         // [tag_value]; the name
  tag_value,
  query,            // the key
  command,          // arguments; the name, or a default command's text
  argument,         // the text between the quotes
  stray_condition,  // a condition that guards nothing; the key
  unknown_code,     // a code span that is no call; its content, which counts as text
  jump,             // [guard] arrow link; the link's target
  arrow,
  link,    // speech [target]; the target
  image,   // the same
  target,  // where a link's target is written, unless a definition supplies it
};

enum class Flag : std::uint16_t {
  continued = 1,   // quote, list, ignored link definitions: it began in an earlier chunk
  scene = 2,       // heading: at the document's level, so that it defines its anchor
  control = 4,     // line: nobody speaks it
  unlabelled = 8,  // option: a menu would have nothing to show for it
  reserved = 16,   // tag: written with `##`
  unnamed = 32,    // command: a default command
  untaken = 64,    // jump: inside emphasis
  attached = 128,  // line: in the same paragraph as the line or marker before it
  // These three are set when the chunk is checked, so that its summary holds what the lints about a whole list ask.
  spaced = 256,           // option: a blank line follows it
  bare_percent = 512,     // option: its text starts like a weight that lacks its backticks
  quoted_percent = 1024,  // option: the same, with quotes or a lone backtick in their place

  line_id = 2048,  // tag: in speech, and with the name and a value that make it an id
};

enum class Branch : std::uint8_t { if_, elseif, else_ };
enum class Style : std::uint8_t { emphasis, bold, strikethrough };

enum class WeightKind : std::uint8_t { automatic, number, dynamic, invalid };
// What a quote has shown itself to be, up to some point in it.
enum class QuoteState : std::uint8_t { undecided, wrapper, if_block, after_else };

constexpr QuoteState after_marker(QuoteState before, Branch branch) {
  return branch == Branch::else_ || before == QuoteState::after_else ? QuoteState::after_else : QuoteState::if_block;
}

// Nodes lie in one array in document order, each followed by its descendants. Offsets are relative to the chunk.
struct Node {
  Range range;
  // In the chunk's storage: a part of the source where the value is written plainly, else past the source's end.
  Range value;
  std::uint32_t descendants = 0;
  Kind kind = Kind::text;
  // A marker's Branch, a weight's WeightKind, styled speech's Style, a heading's level, the Unmodeled kind that is
  // ignored, or a quote's QuoteState where the chunk starts.
  std::uint8_t variant = 0;
  std::uint16_t flags = 0;

  bool has(Flag flag) const { return (flags & static_cast<std::uint16_t>(flag)) != 0; }
  void set(Flag flag) { flags |= static_cast<std::uint16_t>(flag); }
  bool operator==(const Node&) const = default;
};

}  // namespace dlg
