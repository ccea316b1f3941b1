#include "core/markdown/definition.hpp"

#include <algorithm>

#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg::markdown {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";
// CommonMark's own limit, with room for the markers of the quotes that a label may wrap in.
constexpr std::size_t max_label_bytes = 2000;

Offset skip_white_space(std::string_view text, Offset at) { return skip_bytes(text, at, white_space); }

Offset find_unescaped(std::string_view text, Offset at, std::string_view wanted) {
  while (at < text.size() && wanted.find(text[at]) == std::string_view::npos) {
    at += text[at] == '\\' && at + 1 < text.size() && is_ascii_punctuation(text[at + 1]) ? 2 : 1;
  }
  return at;
}

// Only what follows the last bracket counts, so that escaped brackets need no care.
std::string loosen(std::string_view label) {
  std::string loose = fold_case(label.substr(label.find_last_of("[]") + 1));
  std::erase_if(loose, [](char c) { return !is_ascii_letter(c) && !is_ascii_digit(c); });
  return loose;
}

// Indents the later lines, so that none of them starts a block.
std::string standing_alone(std::string_view definition) {
  std::string text;
  for (const char c : definition) {
    text += c;
    text += c == '\n' ? "    " : "";
  }
  return text + "\n\n";
}

// A title ends its line. One that ends in a backslash can hide its closing mark, and then runs to the next.
Offset title_end(std::string_view lines, Offset open) {
  const char closer = lines[open] == '(' ? ')' : lines[open];
  return line_end(lines, find_unescaped(lines, open + 1, {&closer, 1}));
}

}  // namespace

std::vector<Definition> split_definitions(std::string_view lines) {
  std::vector<Definition> definitions;
  for (Offset at = skip_white_space(lines, 0); at < lines.size() && lines[at] == '[';
       at = skip_white_space(lines, at)) {
    const Offset begin = at;
    const Offset label_end = find_unescaped(lines, begin + 1, "]");
    const Range target = destination_at(lines, std::min(label_end + 2, length(lines)));
    at = static_cast<Offset>(std::min(lines.find_first_of(white_space, target.end), lines.size()));
    if (const Offset next = skip_white_space(lines, at); next < lines.size() && lines[next] != '[') {
      at = title_end(lines, next);
    }
    const std::string_view label = slice(lines, {begin + 1, label_end});
    definitions.push_back({loosen(label), fold_case(collapse_spaces(label)), standing_alone(slice(lines, {begin, at})),
                           Range{begin, at}, target});
  }
  return definitions;
}

void for_each_label(std::string_view text, const std::function<void(const std::string&)>& visit) {
  for (std::size_t close = text.find(']'); close != std::string_view::npos; close = text.find(']', close + 1)) {
    const std::size_t earliest = close - std::min(close, max_label_bytes);
    visit(loosen(text.substr(earliest, close - earliest)));
  }
}

Range destination_at(std::string_view text, Offset at) {
  at = skip_white_space(text, at);
  if (at < text.size() && text[at] == '<') {
    return {at + 1, find_unescaped(text, at + 1, ">")};
  }
  return {at, find_unescaped(text, at, white_space)};
}

}  // namespace dlg::markdown
