#include "core/markdown/limits.hpp"

#include <algorithm>
#include <array>

#include "core/markdown/list_marker.hpp"
#include "core/text/unicode.hpp"

namespace dlg::markdown {
namespace {

// The length of the quote or list marker that `rest` starts with, or 0.
std::size_t marker_size(std::string_view rest) {
  if (rest.front() == '>') {
    return 1;
  }
  const Offset size = list_marker_size(rest);
  return size == rest.size() || is_space(rest[size]) ? size : 0;
}

// Such as `- - - -`, which opens no list however long it is.
bool is_spaced_rule(std::string_view rest) {
  const std::array<char, 3> allowed{rest.front(), ' ', '\t'};
  return (rest.front() == '-' || rest.front() == '*') &&
         rest.find_first_not_of(std::string_view(allowed.data(), allowed.size())) == std::string_view::npos &&
         std::ranges::count(rest, rest.front()) >= 3;
}

void mask_deep_marker(std::string& copy, Range line, std::vector<Diagnostic>& limits) {
  constexpr std::size_t tab_stop = 4;
  std::size_t column = 0;
  for (Offset at = line.begin; at < line.end;) {
    if (is_blank(copy[at])) {
      column += copy[at++] == '\t' ? tab_stop - column % tab_stop : 1;
      continue;
    }
    const std::size_t size = marker_size(slice(copy, {at, line.end}));
    if (size == 0 || is_spaced_rule(slice(copy, {at, line.end}))) {
      return;
    }
    if (column >= max_marker_column) {
      copy[at + size - 1] = masked_mark;
      limits.push_back(over_limit(Rule::limit_nesting, {at, line.end}, max_marker_column));
      return;
    }
    at += size;
    column += size;
  }
}

}  // namespace

Diagnostic over_limit(Rule rule, Range range, std::size_t limit) { return {rule, range, {std::to_string(limit)}}; }

void mask_line(std::string& copy, Range line, std::vector<Diagnostic>& limits) {
  // The parser would widen these to three bytes.
  constexpr char substitute = 0x1A;
  mask_deep_marker(copy, line, limits);
  std::size_t pipes = 0;
  for (Offset at = line.begin; at < line.end; ++at) {
    const auto byte = static_cast<unsigned char>(copy[at]);
    if (byte != 0 && byte < '|') {
      continue;
    }
    const Character character = first_character(slice(copy, {at, line.end}));
    if (byte == 0 || !character.valid) {
      copy[at] = substitute;
    } else if (byte == '|' && ++pipes > max_pipes_in_line) {
      copy[at] = masked_mark;
      if (pipes == max_pipes_in_line + 1) {
        limits.push_back(over_limit(Rule::limit_pipes, {at, line.end}, max_pipes_in_line));
      }
    } else {
      at += character.size - 1;
    }
  }
}

std::optional<Diagnostic> check_leaf(std::string_view content, Range range) {
  if (content.size() > max_leaf_bytes) {
    return over_limit(Rule::limit_paragraph, range, max_leaf_bytes);
  }
  const auto is_costly = [](char c) { return c == '[' || c == '<' || c == '*' || c == '_' || c == '~'; };
  if (content.size() > max_marks_in_leaf &&
      static_cast<std::size_t>(std::ranges::count_if(content, is_costly)) > max_marks_in_leaf) {
    return over_limit(Rule::limit_marks, range, max_marks_in_leaf);
  }
  return std::nullopt;
}

bool is_like_table_rule(std::string_view line) {
  return line.find_first_not_of("|:- \t\v\f\r\n") == std::string_view::npos && line.find('-') != std::string_view::npos;
}

}  // namespace dlg::markdown
