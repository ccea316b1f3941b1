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

bool starts_small(std::string_view words) { return !words.empty() && is_lower(first_character(words).code); }

bool ends_sentence(std::string_view text) {
  text = trim_end(text);
  return !text.empty() &&
         std::u32string_view(U".!?…。！？؟।").find(last_character(text).code) != std::u32string_view::npos;
}

std::string_view without_closers(std::string_view text) {
  constexpr std::u32string_view closing_marks = U" \t\"'”’»」』)*_~";
  while (!text.empty() && closing_marks.find(last_character(text).code) != std::u32string_view::npos) {
    text.remove_suffix(last_character(text).size);
  }
  return text;
}

bool is_ideograph(char32_t code) {
  return (code >= 0x3400 && code <= 0x9FFF) || (code >= 0xAC00 && code <= 0xD7A3) ||
         (code >= 0xF900 && code <= 0xFAFF) || (code >= 0x20000 && code <= 0x3FFFF);
}

bool is_empty_line(std::string_view line) { return line.find_first_not_of(" \t>") == std::string_view::npos; }

}  // namespace dlg
