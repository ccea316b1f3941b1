#include "core/check/lints/name_slips.hpp"

#include <algorithm>
#include <string>

#include "core/check/lints/words.hpp"
#include "core/text/similar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t longest_name = 40;
// Shorter names, such as Tim and Tom, are too often one letter apart by design.
constexpr std::size_t shortest_telling_name = 4;

// Where the number or capital starts that tells one of several apart, as in Guard2, GuardB or "Guard II".
std::size_t serial_start(std::u32string_view name) {
  std::size_t start = name.size();
  while (start > 0 && is_digit(name[start - 1])) {
    --start;
  }
  if (start < name.size()) {
    return start;
  }
  if (name.size() > 2 && (name[name.size() - 2] == ' ' || name[name.size() - 2] == '_')) {
    return name.size() - 1;
  }
  while (start > 0 && is_upper(name[start - 1])) {
    --start;
  }
  // A name all in capitals has none.
  return start > 0 ? start : name.size();
}

}  // namespace

bool is_slip_for(std::string_view name, std::string_view other) {
  const std::u32string a = characters_of(name);
  const std::u32string b = characters_of(other);
  if (std::ranges::equal(a, b, {}, to_lower, to_lower)) {
    return a != b;
  }
  const std::size_t longer = std::max(a.size(), b.size());
  if (longer > longest_name || !one_slip_apart(name, other)) {
    return false;
  }
  const std::size_t at = std::ranges::mismatch(a, b).in1 - a.begin();
  const auto is_meant = [&](const std::u32string& one) {
    return one.size() == longer && (at >= serial_start(one) || is_ideograph(one[at]));
  };
  if (is_meant(a) || is_meant(b)) {
    return false;
  }
  if (longer >= shortest_telling_name) {
    return true;
  }
  if (a.size() != b.size() || longer + 1 < shortest_telling_name) {
    return false;
  }
  const bool is_swap = at + 1 < longer && a[at + 1] != b[at + 1];
  const bool is_accent = (a[at] < 0x80) != (b[at] < 0x80);
  return is_swap || is_accent;
}

std::vector<std::uint64_t> slip_keys(std::string_view name) {
  std::u32string letters = characters_of(name);
  std::ranges::transform(letters, letters.begin(), to_lower);
  // FNV-1a.
  const auto hash_without = [&](std::size_t left_out) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (std::size_t i = 0; i < letters.size(); ++i) {
      hash = i == left_out ? hash : (hash ^ letters[i]) * 0x100000001B3;
    }
    return hash;
  };
  std::vector<std::uint64_t> keys{hash_without(letters.size())};
  std::size_t end = letters.size() > longest_name ? 0 : letters.size();
  while (end > 0 && is_digit(letters[end - 1])) {
    --end;
  }
  for (std::size_t i = 0; i < end; ++i) {
    if (!is_ideograph(letters[i]) && (i == 0 || letters[i] != letters[i - 1])) {
      keys.push_back(hash_without(i));
    }
  }
  return keys;
}

}  // namespace dlg
