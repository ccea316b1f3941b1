#include "core/text/lines.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

std::uint32_t columns_of(Character character, Encoding encoding) {
  if (encoding == Encoding::utf8) {
    return character.size;
  }
  return encoding == Encoding::utf16 && character.code > 0xFFFF ? 2 : 1;
}

}  // namespace

Offset line_start(std::string_view text, Offset offset) {
  while (offset > 0 && !is_line_ending(text[offset - 1])) {
    --offset;
  }
  return offset;
}

Offset line_end(std::string_view text, Offset offset) {
  // In short steps, so that a text with only one kind of line ending is not searched to its end for the other.
  constexpr std::size_t step = 128;
  for (; offset < text.size(); offset += step) {
    const std::string_view part = text.substr(offset, step);
    const std::size_t feed = part.find('\n');
    if (const std::size_t ending = std::min(feed, part.substr(0, feed).find('\r')); ending != std::string_view::npos) {
      return offset + ending;
    }
  }
  return length(text);
}

Offset next_line(std::string_view text, Offset offset) {
  const Offset end = line_end(text, offset);
  if (end == text.size()) {
    return end;
  }
  return end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
}

std::uint32_t count_line_endings(std::string_view text) {
  std::uint32_t count = 0;
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    ++count;
  }
  for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    count += text.substr(at, 2) == "\r\n" ? 0 : 1;
  }
  return count;
}

std::uint32_t count_columns(std::string_view text, Encoding encoding) {
  std::uint32_t columns = 0;
  while (!text.empty()) {
    const Character next = first_character(text);
    columns += columns_of(next, encoding);
    text.remove_prefix(next.size);
  }
  return columns;
}

Offset offset_of_column(std::string_view text, std::uint32_t column, Encoding encoding) {
  Offset at = 0;
  while (at < text.size()) {
    const Character next = first_character(text.substr(at));
    const std::uint32_t columns = columns_of(next, encoding);
    if (columns > column) {
      break;
    }
    column -= columns;
    at += next.size;
  }
  return at;
}

LineMap::LineMap(std::string_view text, Encoding encoding) : text_(text), encoding_(encoding), starts_{0} {
  for (Offset end = line_end(text, 0); end < text.size(); end = line_end(text, starts_.back())) {
    starts_.push_back(next_line(text, end));
  }
}

Position LineMap::position(Offset offset) {
  const auto number = static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1);
  offset = character_start(text_, std::min(offset, line(number).end));
  if (number != last_position_.line) {
    last_offset_ = starts_[number];
    last_position_ = {number, 0};
  }
  if (offset >= last_offset_) {
    last_position_.column += count_columns(slice(text_, {last_offset_, offset}), encoding_);
  } else {
    last_position_.column -= count_columns(slice(text_, {offset, last_offset_}), encoding_);
  }
  last_offset_ = offset;
  return last_position_;
}

Offset LineMap::offset(Position position) const {
  if (position.line >= starts_.size()) {
    return length(text_);
  }
  const Range range = line(position.line);
  return range.begin + offset_of_column(slice(text_, range), position.column, encoding_);
}

Range LineMap::line(std::uint32_t number) const {
  Range range{starts_[number], number + 1 < starts_.size() ? starts_[number + 1] : length(text_)};
  while (!range.empty() && is_line_ending(text_[range.end - 1])) {
    --range.end;
  }
  return range;
}

}  // namespace dlg
