#pragma once

// Lines and columns. LF, CRLF and a lone CR each end a line.

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/text/range.hpp"

namespace dlg {

// What a column counts: bytes, UTF-16 units or characters.
enum class Encoding { utf8, utf16, utf32 };

// Both count from 0.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  auto operator<=>(const Position&) const = default;
};

struct PositionRange {
  Position begin;
  Position end;
  auto operator<=>(const PositionRange&) const = default;
};

// The line that holds `offset`: where it starts, where its text ends, and where the next one starts.
Offset line_start(std::string_view text, Offset offset);
Offset line_end(std::string_view text, Offset offset);
Offset next_line(std::string_view text, Offset offset);
std::uint32_t count_line_endings(std::string_view text);

std::uint32_t count_columns(std::string_view text, Encoding encoding);
// Rounds down inside a character, and stops at the end of the text.
Offset offset_of_column(std::string_view text, std::uint32_t column, Encoding encoding);

// Converts between offsets and positions in a text that it does not own. It remembers the last conversion, so that
// many offsets along one long line cost one pass over it.
class LineMap {
 public:
  LineMap(std::string_view text, Encoding encoding);

  Position position(Offset offset);
  PositionRange positions(Range range) { return {position(range.begin), position(range.end)}; }
  // Positions past the end of a line or of the text fall back to that end.
  Offset offset(Position position) const;
  // Without its line ending.
  Range line(std::uint32_t number) const;

 private:
  std::string_view text_;
  Encoding encoding_;
  std::vector<Offset> starts_;
  Offset last_offset_ = 0;
  Position last_position_;
};

}  // namespace dlg
