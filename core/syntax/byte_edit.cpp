#include "core/syntax/byte_edit.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr Offset half_size = 3;
constexpr Offset pair_size = 4;

struct Halves {
  std::string high;
  std::string low;
};

std::string bytes_at(const Snapshot& snapshot, Offset at, Offset size) {
  return snapshot.text({at, std::min(at + size, snapshot.size())});
}

// The pair that a position lies inside. Its offset `at` was rounded down, so it then stands for another column.
std::optional<Halves> pair_cut_by(const Snapshot& snapshot, Position position, Offset at, Encoding encoding) {
  const std::string next = encoding == Encoding::utf16 ? bytes_at(snapshot, at, pair_size) : "";
  if (next.empty() || first_character(next).size != pair_size ||
      PositionMap(snapshot, encoding).position(at) == position) {
    return std::nullopt;
  }
  const char32_t bits = first_character(next).code - 0x10000;
  Halves halves;
  append_character(halves.high, 0xD800 + (bits >> 10));
  append_character(halves.low, 0xDC00 + (bits & 0x3FF));
  return halves;
}

// Empty if there is none.
std::string lone_half_at(const Snapshot& snapshot, Offset at) {
  const std::string bytes = bytes_at(snapshot, at, half_size);
  const bool is_half = bytes.size() == half_size && bytes[0] == '\xED' && !first_character(bytes).valid;
  return is_half ? bytes : "";
}

}  // namespace

TextEdit byte_edit(const Snapshot& snapshot, PositionRange range, Encoding encoding, std::string_view text) {
  Range bytes{snapshot.offset(range.begin, encoding), snapshot.offset(range.end, encoding)};
  // Any half that borders on the change is written again with it, since it may now have its partner.
  std::string before;
  if (const std::optional<Halves> cut = pair_cut_by(snapshot, range.begin, bytes.begin, encoding)) {
    before = cut->high;
  } else if (bytes.begin >= half_size) {
    before = lone_half_at(snapshot, bytes.begin - half_size);
    bytes.begin -= length(before);
  }
  std::string after;
  if (const std::optional<Halves> cut = pair_cut_by(snapshot, range.end, bytes.end, encoding)) {
    after = cut->low;
    bytes.end += pair_size;
  } else {
    after = lone_half_at(snapshot, bytes.end);
    bytes.end += length(after);
  }
  return {bytes, join_surrogates(before.append(text).append(after))};
}

}  // namespace dlg
