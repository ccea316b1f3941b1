#include "core/markdown/window.hpp"

#include <algorithm>

#include "core/markdown/blocks.hpp"
#include "core/markdown/limits.hpp"
#include "core/text/lines.hpp"

namespace dlg::markdown {
namespace {

std::vector<SourceLine> split_lines(std::string_view text) {
  std::vector<SourceLine> lines;
  lines.reserve(count_line_endings(text) + 1);
  for (Offset start = 0; lines.empty() || start < text.size(); start = next_line(text, lines.back().range.end)) {
    lines.push_back({{start, line_end(text, start)}});
  }
  return lines;
}

// Each use of a definition copies it, so long ones are turned into text. Returns whether there were any.
bool mask_long_definitions(const Leaves& leaves, std::string& copy, std::vector<Diagnostic>& limits) {
  bool masked = false;
  for (const Definition& definition : leaves.definitions) {
    if (definition.range.size() > max_definition_bytes && copy[definition.range.begin] == '[') {
      copy[definition.range.begin] = masked_mark;
      limits.push_back(over_limit(Rule::limit_definition, definition.range, max_definition_bytes));
      masked = true;
    }
  }
  return masked;
}

// The parser reads `copy`, and values come from `text`.
Window parse_copy(std::string_view text, std::string copy, std::string_view definitions) {
  const std::vector<SourceLine> lines = split_lines(text);
  std::vector<Diagnostic> masks;
  for (const SourceLine& line : lines) {
    mask_line(copy, line.range, masks);
  }
  while (true) {
    Window window{.limits = masks};
    CmarkRun run(copy, definitions, lines, window.limits);
    Leaves leaves = find_leaves(run, copy, window.limits);
    if (!mask_long_definitions(leaves, copy, masks)) {
      run.parse_inlines();
      window.nodes.reserve(4 * lines.size());
      read_blocks(run, leaves, text, window);
      window.definitions = std::move(leaves.definitions);
      sort_diagnostics(window.limits);
      return window;
    }
  }
}

}  // namespace

Window parse_window(std::string_view text, std::string_view definitions, bool ends_document) {
  Window window = parse_copy(text, std::string(text), definitions);
  const Offset tail = window.pieces.back().range.begin;
  if (ends_document || tail == 0 || window.definitions.empty() || window.definitions.back().range.begin < tail) {
    return window;
  }
  // Cutting a paragraph short can leave what looks like a definition, and that must make no link above it.
  text = text.substr(0, next_line(text, tail));
  std::string copy(text);
  std::replace(copy.begin() + tail, copy.end(), '[', masked_mark);
  return parse_copy(text, std::move(copy), definitions);
}

}  // namespace dlg::markdown
