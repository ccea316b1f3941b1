#pragma once

// Some inputs cost cmark-gfm quadratic time or gigabytes. We keep them from it by changing its own copy of the text,
// never a length. Each limit looks at one line or block only, so that it is the same in any window.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog/diagnostic.hpp"

namespace dlg::markdown {

constexpr std::size_t max_marker_column = 100;
constexpr std::size_t max_pipes_in_line = 64;
constexpr std::size_t max_leaf_bytes = 32768;
constexpr std::size_t max_marks_in_leaf = 512;
constexpr std::size_t max_table_rules_in_paragraph = 4;
constexpr std::size_t max_definition_bytes = 1024;

// Punctuation that means nothing in Markdown, so that emphasis beside it reads as it did.
constexpr char masked_mark = '%';

Diagnostic over_limit(Rule rule, Range range, std::size_t limit);

// Masks bytes that are not text, and the markers and pipes that are past a limit, in one line of the parser's copy.
void mask_line(std::string& copy, Range line, std::vector<Diagnostic>& limits);

// The limit, if any, that keeps a paragraph's or a heading's content from the inline parser.
std::optional<Diagnostic> check_leaf(std::string_view content, Range range);

bool is_like_table_rule(std::string_view line);

}  // namespace dlg::markdown
