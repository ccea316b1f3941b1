#include "core/config/toml_tokens.hpp"

#include <algorithm>
#include <charconv>

#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

using Kind = TomlToken::Kind;

constexpr std::string_view marks = "[]{}=,";

std::string_view opening_quotes(std::string_view literal) {
  return literal.substr(0, literal.starts_with(R"(""")") || literal.starts_with("'''") ? 3 : 1);
}

TomlToken string_at(std::string_view file, Offset begin) {
  const std::string_view quotes = opening_quotes(file.substr(begin));
  const bool is_long = quotes.size() > 1;
  bool escaped = false;
  Offset at = begin + length(quotes);
  for (; at < file.size() && (is_long || !is_line_ending(file[at])); ++at) {
    if (!escaped && file.substr(at).starts_with(quotes)) {
      if (!is_long) {
        return {Kind::string, {begin, at + 1}};
      }
      // A long string's text may itself end in one or two quotes.
      return {Kind::long_string, {begin, std::min(skip_bytes(file, at, quotes.substr(0, 1)), at + 5)}};
    }
    escaped = !escaped && quotes[0] == '"' && file[at] == '\\';
  }
  return {Kind::unclosed_string, {begin, at}};
}

void mark_values(std::string_view file, std::vector<TomlToken>& tokens) {
  std::string open_brackets;
  bool in_value = false;
  for (TomlToken& token : tokens) {
    token.in_value = in_value;
    const char first = file[token.range.begin];
    if (in_value && (first == '[' || first == '{')) {
      open_brackets += first;
      in_value = first == '[';
    } else if (open_brackets.empty()) {
      in_value = first == '=' || (in_value && token.kind != Kind::line_ending);
    } else if (first == ']' || first == '}') {
      open_brackets.pop_back();
      in_value = true;
    } else if (first == '=' || first == ',') {
      in_value = first == '=' || open_brackets.back() == '[';
    }
  }
}

// Appends what the escape at `at` means, and returns where it ends.
Offset read_escape(std::string_view text, Offset at, std::string& value) {
  constexpr std::string_view letters = "btnfre\"\\";
  constexpr std::string_view meanings = "\b\t\n\f\r\x1B\"\\";
  const char letter = text[at + 1];
  if (const std::size_t index = letters.find(letter); index != std::string_view::npos) {
    value += meanings[index];
    return at + 2;
  }
  if (letter == 'x' || letter == 'u' || letter == 'U') {
    const std::string_view digits = text.substr(at + 2, letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
    std::uint32_t code = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
    append_character(value, code);
    return at + 2 + length(digits);
  }
  // A backslash at the end of a line joins it to the next words.
  return skip_bytes(text, at + 1, " \t\r\n");
}

}  // namespace

std::vector<TomlToken> toml_tokens(std::string_view file) {
  std::vector<TomlToken> tokens;
  Offset at = file.starts_with(byte_order_mark) ? length(byte_order_mark) : 0;
  while (at < file.size()) {
    const char first = file[at];
    if (is_blank(first) || first == '#') {
      at = first == '#' ? line_end(file, at) : at + 1;
      continue;
    }
    if (is_line_ending(first)) {
      tokens.push_back({Kind::line_ending, {at, next_line(file, at)}});
    } else if (first == '"' || first == '\'') {
      tokens.push_back(string_at(file, at));
    } else if (marks.find(first) != std::string_view::npos) {
      tokens.push_back({Kind::mark, {at, at + 1}});
    } else {
      const std::string_view word = file.substr(at, file.find_first_of("[]{}=,\"'# \t\r\n", at) - at);
      tokens.push_back({Kind::word, range_in(file, word)});
    }
    at = tokens.back().range.end;
  }
  mark_values(file, tokens);
  return tokens;
}

TomlString read_toml_string(std::string_view literal) {
  const std::string_view quotes = opening_quotes(literal);
  const std::string_view text = literal.substr(0, literal.size() - quotes.size());
  Offset at = length(quotes);
  if (at < text.size() && is_line_ending(text[at])) {
    at = next_line(text, at);
  }
  TomlString string;
  while (at < text.size()) {
    const Offset begin = at;
    if (is_line_ending(text[at])) {
      string.value += '\n';
      at = next_line(text, at);
    } else if (text[at] == '\\' && quotes[0] == '"') {
      at = read_escape(text, at, string.value);
    } else {
      string.value += text[at++];
    }
    string.origins.resize(string.value.size(), {begin, at});
  }
  return string;
}

}  // namespace dlg
