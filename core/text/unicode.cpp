#include "core/text/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>

namespace dlg {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

const utf8proc_uint8_t* bytes(std::string_view text) { return reinterpret_cast<const utf8proc_uint8_t*>(text.data()); }
bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }
utf8proc_category_t category(char32_t code) { return utf8proc_category(static_cast<utf8proc_int32_t>(code)); }
bool is_high_surrogate(char32_t code) { return code >= 0xD800 && code < 0xDC00; }
bool is_low_surrogate(char32_t code) { return code >= 0xDC00 && code < 0xE000; }
std::size_t width_of(char32_t code) { return utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)); }

}  // namespace

Character first_wide_character(std::string_view text) {
  const utf8proc_uint8_t* data = bytes(text);
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(data, static_cast<utf8proc_ssize_t>(text.size()), &code);
  if (size > 0) {
    return {static_cast<char32_t>(code), static_cast<Offset>(size)};
  }
  // Half a surrogate pair, which utf8proc refuses.
  if (text.size() >= 3 && data[0] == 0xED && is_continuation(text[1]) && is_continuation(text[2])) {
    return {0xD000U | (data[1] & 0x3FU) << 6 | (data[2] & 0x3FU), 3, false};
  }
  return {replacement_character, 1, false};
}

Character last_character(std::string_view text) {
  return first_character(text.substr(character_start(text, length(text) - 1)));
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    const Character next = first_character(text);
    characters += next.code;
    text.remove_prefix(next.size);
  }
  return characters;
}

void append_character(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> encoded{};
  const utf8proc_ssize_t size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), encoded.data());
  text.append(encoded.begin(), encoded.begin() + size);
}

Offset character_start(std::string_view text, Offset offset) {
  Offset start = offset;
  while (start > 0 && start < text.size() && offset - start < 3 && is_continuation(text[start])) {
    --start;
  }
  return start < offset && start + first_character(text.substr(start)).size > offset ? start : offset;
}

std::optional<Offset> first_invalid_byte(std::string_view text) {
  for (Offset at = 0; at < text.size();) {
    const Character character =
        (text[at] & 0x80) == 0 ? Character{.size = 1, .valid = true} : first_character(text.substr(at));
    if (!character.valid) {
      return at;
    }
    at += character.size;
  }
  return std::nullopt;
}

std::string join_surrogates(std::string_view text) {
  std::string joined;
  for (std::size_t at = text.find('\xED'); at != std::string_view::npos; at = text.find('\xED')) {
    const Character high = first_character(text.substr(at));
    const std::size_t next = at + high.size;
    const Character low = next < text.size() ? first_character(text.substr(next)) : Character{};
    if (is_high_surrogate(high.code) && is_low_surrogate(low.code)) {
      joined += text.substr(0, at);
      append_character(joined, 0x10000 + ((high.code - 0xD800) << 10) + (low.code - 0xDC00));
      text.remove_prefix(next + low.size);
    } else {
      joined += text.substr(0, next);
      text.remove_prefix(next);
    }
  }
  return joined += text;
}

bool is_letter(char32_t code) {
  return code < 0x80 ? is_ascii_letter(code)
                     : category(code) >= UTF8PROC_CATEGORY_LU && category(code) <= UTF8PROC_CATEGORY_LO;
}

bool is_digit(char32_t code) { return code < 0x80 ? is_ascii_digit(code) : category(code) == UTF8PROC_CATEGORY_ND; }
bool is_mark(char32_t code) { return category(code) >= UTF8PROC_CATEGORY_MN && category(code) <= UTF8PROC_CATEGORY_ME; }
bool is_upper(char32_t code) {
  return category(code) == UTF8PROC_CATEGORY_LU || category(code) == UTF8PROC_CATEGORY_LT;
}
bool is_lower(char32_t code) { return category(code) == UTF8PROC_CATEGORY_LL; }

bool is_space(char32_t code) {
  if (code <= 0x85) {
    return code == ' ' || (code >= '\t' && code <= '\r') || code == 0x85;
  }
  return category(code) >= UTF8PROC_CATEGORY_ZS && category(code) <= UTF8PROC_CATEGORY_ZP;
}

bool is_special_space(char32_t code) {
  return code > 0x7F &&
         (is_space(code) || category(code) == UTF8PROC_CATEGORY_CC || category(code) == UTF8PROC_CATEGORY_CF);
}

char32_t to_lower(char32_t code) {
  if (code < 0x80) {
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
  }
  return static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(code)));
}

std::string_view trim_start(std::string_view text) {
  while (!text.empty()) {
    const Character first = first_character(text);
    if (!is_space(first.code)) {
      break;
    }
    text.remove_prefix(first.size);
  }
  return text;
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty()) {
    const Character last = last_character(text);
    if (!is_space(last.code)) {
      break;
    }
    text.remove_suffix(last.size);
  }
  return text;
}

std::string collapse_spaces(std::string_view text) {
  std::string collapsed;
  for (text = trim(text); !text.empty();) {
    const Character next = first_character(text);
    if (is_space(next.code)) {
      collapsed += ' ';
      text = trim_start(text);
    } else {
      collapsed += text.substr(0, next.size);
      text.remove_prefix(next.size);
    }
  }
  return collapsed;
}

std::string fold_case(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    const Character next = first_character(text);
    std::array<utf8proc_int32_t, 4> codes{};
    const utf8proc_ssize_t count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(next.code), codes.data(),
                                                           codes.size(), UTF8PROC_CASEFOLD, nullptr);
    for (utf8proc_ssize_t i = 0; i < count; ++i) {
      append_character(folded, static_cast<char32_t>(codes.at(i)));
    }
    text.remove_prefix(next.size);
  }
  return folded;
}

std::string composed(std::string_view text) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &mapped, UTF8PROC_COMPOSE);
  std::string result = size < 0 ? std::string(text) : std::string(mapped, mapped + size);
  std::free(mapped);
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const Character next = first_character(text);
    width += width_of(next.code);
    text.remove_prefix(next.size);
  }
  return width;
}

std::string shorten(std::string_view text, std::size_t width) {
  // Characters of no width would otherwise let any number of bytes through.
  const std::size_t most_bytes = 16 * width;
  std::size_t used = 0;
  Offset cut = 0;
  for (Offset at = 0; at < text.size();) {
    const Character next = first_character(text.substr(at));
    used += width_of(next.code);
    at += next.size;
    if (used > width || at > most_bytes) {
      return std::string(trim_end(text.substr(0, cut))) + "…";
    }
    cut = used < width ? at : cut;
  }
  return std::string(text);
}

}  // namespace dlg
