#include "core/syntax/anchor.hpp"

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// The compiler leaves this capital as it is.
constexpr char32_t dotted_capital_i = 0x130;

// Punctuation: that of ASCII, and the General and Supplemental blocks.
bool is_left_out(char32_t code) {
  return (is_ascii_punctuation(code) && code != '-' && code != '_') || (code >= 0x2000 && code <= 0x206F) ||
         (code >= 0x2E00 && code <= 0x2E7F);
}

}  // namespace

std::string anchor_of(std::string_view words) {
  std::string anchor;
  while (!words.empty()) {
    const auto [code, size, valid] = first_character(words);
    if (code == ' ') {
      anchor += '-';
    } else if (!valid || code == dotted_capital_i) {
      anchor += words.substr(0, size);
    } else if (!is_left_out(code)) {
      append_character(anchor, to_lower(code));
    }
    words.remove_prefix(size);
  }
  return anchor;
}

}  // namespace dlg
