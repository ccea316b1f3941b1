#pragma once

// Small questions about a writer's words that several lints ask.

#include <string_view>
#include <vector>

namespace dlg {

// Parted by spaces.
std::vector<std::string_view> words_of(std::string_view text);
// `list` has a space before and after each of its words.
bool is_among(std::string_view word, std::string_view list);
bool is_capitalized(std::string_view word);
bool starts_small(std::string_view words);
bool ends_sentence(std::string_view text);
// Less the quotes, brackets and marks of emphasis at its end.
std::string_view without_closers(std::string_view text);
// A Han character or a Hangul syllable, which says as much as several letters do.
bool is_ideograph(char32_t code);
// Nothing but blanks and the `>` of quotes.
bool is_empty_line(std::string_view line);

}  // namespace dlg
