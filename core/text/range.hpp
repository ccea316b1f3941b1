#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace dlg {

// A count of bytes from the start of a text.
using Offset = std::uint32_t;

// Front ends refuse larger texts, which keeps every offset well inside 32 bits.
constexpr std::size_t max_text_bytes = std::size_t{256} << 20;

constexpr std::size_t npos = std::string_view::npos;

struct Range {
  Offset begin = 0;
  Offset end = 0;

  Offset size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool contains(Offset offset) const { return begin <= offset && offset < end; }
  bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
  // A cursor just after a word still means that word.
  bool touches(Offset offset) const { return begin <= offset && offset <= end; }
  bool touches(Range other) const { return begin <= other.end && other.begin <= end; }
  Range operator+(Offset shift) const { return {begin + shift, end + shift}; }
  Range operator-(Offset shift) const { return {begin - shift, end - shift}; }
  auto operator<=>(const Range&) const = default;
};

inline Offset length(std::string_view text) { return static_cast<Offset>(text.size()); }
inline std::string_view slice(std::string_view text, Range range) { return text.substr(range.begin, range.size()); }

// The first offset from `at` on that holds none of these bytes, else the end of the text.
inline Offset skip_bytes(std::string_view text, std::size_t at, std::string_view bytes) {
  return static_cast<Offset>(std::min(text.find_first_not_of(bytes, at), text.size()));
}

// Where `part`, a view into `whole`, lies.
inline Range range_in(std::string_view whole, std::string_view part) {
  const auto begin = static_cast<Offset>(part.data() - whole.data());
  return {begin, begin + length(part)};
}

struct TextEdit {
  Range range;
  std::string text;
  bool operator==(const TextEdit&) const = default;
};

}  // namespace dlg
