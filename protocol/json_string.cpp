#include "protocol/json_string.hpp"

#include <utf8proc.h>

#include <array>
#include <charconv>
#include <cstdint>

namespace lsp {
namespace {

// Each letter that may follow a backslash, above what it stands for.
constexpr std::string_view escape_letters = "\"\\bfnrt/";
constexpr std::string_view escaped_bytes = "\"\\\b\f\n\r\t/";
constexpr std::size_t unit_escape_bytes = 6;

struct Character {
  std::int32_t code = 0;
  // Zero for bytes that are not UTF-8.
  std::size_t size = 0;
};

Character first_character(std::string_view text) {
  std::int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), &code);
  return size > 0 ? Character{code, static_cast<std::size_t>(size)} : Character{};
}

// Moves the characters that JSON writes as themselves from the front of `text` to `out`.
void move_plain_ascii(std::string_view& text, std::string& out) {
  std::size_t size = 0;
  for (const unsigned char c : text) {
    if (c < ' ' || c > '~' || c == '"' || c == '\\') {
      break;
    }
    ++size;
  }
  out += text.substr(0, size);
  text.remove_prefix(size);
}

// The UTF-16 unit of the `\uXXXX` that `text` starts with.
std::optional<std::int32_t> escaped_unit(std::string_view text) {
  if (text.size() < unit_escape_bytes || !text.starts_with("\\u")) {
    return std::nullopt;
  }
  std::uint16_t unit = 0;
  const char* end = text.data() + unit_escape_bytes;
  return std::from_chars(text.data() + 2, end, unit, 16).ptr == end ? std::optional<std::int32_t>(unit) : std::nullopt;
}

bool move_escape(std::string_view& text, std::string& out) {
  if (std::optional<std::int32_t> code = escaped_unit(text)) {
    text.remove_prefix(unit_escape_bytes);
    const std::optional<std::int32_t> low = (*code & 0xFC00) == 0xD800 ? escaped_unit(text) : std::nullopt;
    if (low && (*low & 0xFC00) == 0xDC00) {
      code = 0x10000 + ((*code & 0x3FF) << 10) + (*low & 0x3FF);
      text.remove_prefix(unit_escape_bytes);
    }
    std::array<char, 4> bytes{};
    out.append(bytes.data(), utf8proc_encode_char(*code, reinterpret_cast<std::uint8_t*>(bytes.data())));
    return true;
  }
  const std::size_t index = text.size() > 1 ? escape_letters.find(text[1]) : std::string_view::npos;
  if (index == std::string_view::npos) {
    return false;
  }
  out += escaped_bytes[index];
  text.remove_prefix(2);
  return true;
}

bool starts_with_surrogate(std::string_view text) {
  return text.size() >= 3 && text[0] == '\xED' && (text[1] & 0xE0) == 0xA0 && (text[2] & 0xC0) == 0x80;
}

void append_escape(std::string& out, char byte) {
  constexpr std::string_view hex = "0123456789abcdef";
  if (const std::size_t index = escaped_bytes.find(byte); index != std::string_view::npos) {
    out += {'\\', escape_letters[index]};
  } else {
    out += {'\\', 'u', '0', '0', hex[(byte >> 4) & 0xF], hex[byte & 0xF]};
  }
}

}  // namespace

std::optional<std::string> unescape_json(std::string_view escaped) {
  std::string text;
  text.reserve(escaped.size());
  for (move_plain_ascii(escaped, text); !escaped.empty(); move_plain_ascii(escaped, text)) {
    if (escaped.front() == '\\') {
      if (!move_escape(escaped, text)) {
        return std::nullopt;
      }
      continue;
    }
    const Character character = first_character(escaped);
    if (character.size == 0 || character.code < 0x7F) {
      return std::nullopt;
    }
    text += escaped.substr(0, character.size);
    escaped.remove_prefix(character.size);
  }
  return text;
}

void append_escaped_json(std::string& out, std::string_view text) {
  for (move_plain_ascii(text, out); !text.empty(); move_plain_ascii(text, out)) {
    Character character = first_character(text);
    if (character.size == 0) {
      out += "\xEF\xBF\xBD";
      character.size = starts_with_surrogate(text) ? 3 : 1;
    } else if (character.code < 0xA0) {
      append_escape(out, static_cast<char>(character.code));
    } else {
      out += text.substr(0, character.size);
    }
    text.remove_prefix(character.size);
  }
}

}  // namespace lsp
