#include "core/check/lints/words.hpp"

#include <string>

#include "core/text/unicode.hpp"

namespace dlg {

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim_start(text); !text.empty(); text = trim_start(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find(' ')));
  }
  return words;
}

bool is_among(std::string_view word, std::string_view list) {
  return word.find(' ') == std::string_view::npos && list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

bool is_capitalized(std::string_view word) { return !word.empty() && is_upper(first_character(word).code); }

bool is_ideograph(char32_t code) {
  return (code >= 0x3400 && code <= 0x9FFF) || (code >= 0xAC00 && code <= 0xD7A3) ||
         (code >= 0xF900 && code <= 0xFAFF) || (code >= 0x20000 && code <= 0x3FFFF);
}

bool is_empty_line(std::string_view line) { return line.find_first_not_of(" \t>") == std::string_view::npos; }

}  // namespace dlg
