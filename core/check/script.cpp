#include "core/check/script.hpp"

#include <algorithm>

#include "core/check/chunk_check.hpp"
#include "core/check/report.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr Offset half_pair_size = 3;
constexpr Offset pair_size = 4;

// One half of the surrogate pair that a text starts with.
std::string half_of(std::string_view pair, bool high) {
  const char32_t code = first_character(pair).code - 0x10000;
  std::string half;
  append_character(half, high ? 0xD800 + (code >> 10) : 0xDC00 + (code & 0x3FF));
  return half;
}

}  // namespace

Script::Script(std::string_view text, Config config) : document_(check_chunk) {
  follow(document_.load(text, std::move(config)));
}

void Script::edit(Range range, std::string_view text) { follow(document_.edit(range, text)); }

void Script::edit(PositionRange range, Encoding encoding, std::string_view text) {
  const Snapshot& now = snapshot();
  Range bytes{now.offset(range.begin, encoding), now.offset(range.end, encoding)};
  const auto text_at = [&](Offset at, Offset size) { return now.text({at, std::min(at + size, now.size())}); };
  // An offset rounds down, so a position lies inside a pair if one starts there and the column is not its own.
  const auto splits_pair = [&](Offset at, Position position) {
    const std::string next = encoding == Encoding::utf16 ? text_at(at, pair_size) : "";
    return !next.empty() && first_character(next).size == pair_size &&
           PositionMap(now, encoding).position(at) != position;
  };
  std::string before = splits_pair(bytes.begin, range.begin) ? half_of(text_at(bytes.begin, pair_size), true) : "";
  std::string after = splits_pair(bytes.end, range.end) ? half_of(text_at(bytes.end, pair_size), false) : "";
  bytes.end += after.empty() ? 0 : pair_size;

  // Halves on either side may now have their partner.
  const auto is_half = [](std::string_view c) {
    return c.size() == half_pair_size && c[0] == '\xED' && !first_character(c).valid;
  };
  if (before.empty() && bytes.begin >= half_pair_size &&
      is_half(text_at(bytes.begin - half_pair_size, half_pair_size))) {
    before = text_at(bytes.begin -= half_pair_size, half_pair_size);
  }
  if (after.empty() && is_half(text_at(bytes.end, half_pair_size))) {
    after = text_at(bytes.end, half_pair_size);
    bytes.end += half_pair_size;
  }
  edit(bytes, join_surrogates(before.append(text).append(after)));
}

void Script::replace(std::string_view text) {
  const std::string old = snapshot().text();
  const auto same_start = static_cast<Offset>(std::ranges::mismatch(old, text).in1 - old.begin());
  text.remove_prefix(same_start);
  const auto same_end = static_cast<Offset>(
      std::mismatch(text.rbegin(), text.rend(), old.rbegin(), old.rend() - same_start).first - text.rbegin());
  text.remove_suffix(same_end);
  edit({same_start, length(old) - same_end}, text);
}

void Script::configure(const Config& config) {
  if (config != snapshot().config) {
    *this = Script(snapshot().text(), config);
  }
}

std::vector<Diagnostic> Script::diagnostics(std::size_t limit) const {
  return gather_diagnostics(snapshot(), index_, limit);
}

void Script::follow(const std::vector<Splice>& splices) { index_.update(snapshot(), splices); }

}  // namespace dlg
