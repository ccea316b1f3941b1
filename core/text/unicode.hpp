#pragma once

// Characters, judged by Unicode alone and never by the locale.
//
// An editor can hold half a surrogate pair. Texts keep such a half as its three-byte form (as in WTF-8), so that
// columns stay in step with the editor's.

#include <optional>
#include <string>
#include <string_view>

#include "core/text/range.hpp"

namespace dlg {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

struct Character {
  char32_t code = 0;
  Offset size = 0;
  // False for a stray byte, which reads as U+FFFD, and for half a surrogate pair.
  bool valid = true;
};

// The slow path of first_character().
Character first_wide_character(std::string_view text);

// The character that `text`, which is not empty, starts with.
inline Character first_character(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text.front());
  return byte < 0x80 ? Character{byte, 1} : first_wide_character(text);
}

// The character that `text`, which is not empty, ends with.
Character last_character(std::string_view text);
std::u32string characters_of(std::string_view text);
void append_character(std::string& text, char32_t code);
// Where the character that holds the byte at `offset` starts.
Offset character_start(std::string_view text, Offset offset);
std::optional<Offset> first_invalid_byte(std::string_view text);
// Turns each two halves of a surrogate pair that touch into their character.
std::string join_surrogates(std::string_view text);

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_ending(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_ascii_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_letter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_ascii_punctuation(char32_t c) {
  return c > ' ' && c < 0x7F && !is_ascii_digit(c) && !is_ascii_letter(c);
}

bool is_letter(char32_t code);
bool is_digit(char32_t code);
bool is_mark(char32_t code);
bool is_upper(char32_t code);
bool is_lower(char32_t code);
bool is_space(char32_t code);
// Looks like a space or like nothing, but is not ASCII: a no-break space, a zero-width one, a mark of direction.
bool is_special_space(char32_t code);
char32_t to_lower(char32_t code);

std::string_view trim_start(std::string_view text);
std::string_view trim_end(std::string_view text);
inline std::string_view trim(std::string_view text) { return trim_end(trim_start(text)); }
// Trims, and turns each run of white space into one space.
std::string collapse_spaces(std::string_view text);
// A form that is equal for texts that differ only in letter case.
std::string fold_case(std::string_view text);
// With accents joined to their letters wherever Unicode can (NFC).
std::string composed(std::string_view text);

// Columns in a terminal or any other grid of cells.
std::size_t display_width(std::string_view text);
// Cuts a text to at most `width` columns, the last of them an ellipsis.
std::string shorten(std::string_view text, std::size_t width);

}  // namespace dlg
