#include "core/markdown/leaves.hpp"

#include <cmark-gfm-extension_api.h>

#include <algorithm>

#include "core/markdown/limits.hpp"
#include "core/markdown/quirks.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg::markdown {
namespace {

Offset skip_blanks(std::string_view text, Offset at) { return skip_bytes(text, at, " \t"); }

// The end of a line, less its trailing blanks.
Offset trimmed_end(std::string_view text, Range line) {
  while (!line.empty() && is_blank(text[line.end - 1])) {
    --line.end;
  }
  return line.end;
}

class LeafFinder {
 public:
  LeafFinder(const CmarkRun& run, std::string_view text, std::vector<Diagnostic>& limits)
      : run_(run), lines_(run.lines()), text_(text), limits_(limits) {}

  Leaves find() && {
    visit_children(run_.root());
    cover(static_cast<int>(lines_.size()), 0);
    return std::move(found_);
  }

 private:
  void visit_children(cmark_node* parent) {
    for (cmark_node* node = cmark_node_first_child(parent); node != nullptr; node = cmark_node_next(node)) {
      const cmark_node_type type = cmark_node_get_type(node);
      if (type == CMARK_NODE_PARAGRAPH) {
        visit_paragraph(node);
      } else if (type == CMARK_NODE_HEADING) {
        visit_heading(node);
      } else if (is_table(node)) {
        visit_table(node);
      } else {
        visit_children(node);
      }
    }
  }

  void visit_paragraph(cmark_node* node) {
    int last_line = run_.end_line(node);
    if (cmark_node_get_start_line(node) == 0) {
      // It was split off the top of a table and lost its escaped pipes on the way. The table still has the original.
      cmark_node* table = cmark_node_next(node);
      const std::string_view both = cmark_node_get_string_content(table);
      const std::string above(both.substr(0, both.rfind('\n', both.size() - 2) + 1));
      cmark_node_set_string_content(node, above.c_str());
      last_line = table_header_line(run_, table) - 1;
    }
    add_lines(node, last_line, last_line);
  }

  void visit_heading(cmark_node* node) {
    const std::string_view content = cmark_node_get_string_content(node);
    if (content.ends_with('\n')) {
      const int underline = run_.end_line(node) - 1;
      add_lines(node, underline - 1, underline);
      return;
    }
    const Range line = lines_.at(run_.start_line(node)).range;
    const Offset begin = line.begin + cmark_node_get_start_column(node) - 1;
    const Offset start = skip_blanks(text_, begin + cmark_node_get_heading_level(node));
    add(node, {begin, trimmed_end(text_, line)}, [&](std::string_view text) { return Content(text, start); });
  }

  void visit_table(cmark_node* table) {
    cover(table_header_line(run_, table), run_.end_line(table));
    cmark_node* header = cmark_node_first_child(table);
    for (cmark_node* cell = cmark_node_first_child(header); cell != nullptr; cell = cmark_node_next(cell)) {
      cmark_node_set_string_content(cell, "");
    }
  }

  void add_lines(cmark_node* node, int last_content_line, int last_line) {
    const std::string_view content = cmark_node_get_string_content(node);
    const int first_line = last_content_line + 1 - static_cast<int>(count_line_endings(content));
    cover(first_line, last_line);
    const auto align = [&](std::string_view text) { return Content(text, lines_, first_line); };
    const Offset begin = align(content.substr(0, content.find('\n'))).source_offset(skip_blanks(content, 0));
    add(node, {begin, std::max(begin, trimmed_end(text_, lines_.at(last_line).range))}, align);
  }

  template <typename Align>
  void add(cmark_node* node, Range range, const Align& align) {
    std::string_view content = cmark_node_get_string_content(node);
    std::string_view unmasked = content;
    std::optional<Diagnostic> limit = check_leaf(content, range);
    if (limit) {
      limits_.push_back(*limit);
      cmark_node_set_string_content(node, "");
      content = unmasked = "";
    } else if (const std::optional<std::string> masked = mask_quirks(content)) {
      unmasked = found_.saved.emplace_back(content);
      cmark_node_set_string_content(node, masked->c_str());
      content = cmark_node_get_string_content(node);
    }
    found_.leaves.push_back({align(content), unmasked, range, limit.has_value()});
  }

  // Definitions leave no node: they are the lines that the probe saw and that no block covers.
  void cover(int first_line, int last_line) {
    for (int line = next_line_; line < first_line; ++line) {
      if (lines_[line].container != nullptr) {
        const int start = line;
        while (line + 1 < first_line && lines_[line + 1].container != nullptr &&
               run_.start_line(lines_[line + 1].container) <= line) {
          ++line;
        }
        add_definitions(start, line);
      }
    }
    next_line_ = last_line + 1;
  }

  void add_definitions(int first_line, int last_line) {
    std::string joined;
    for (int line = first_line; line <= last_line; ++line) {
      joined += slice(text_, {lines_[line].content_start, lines_[line].range.end});
      joined += '\n';
    }
    const Content content(joined, lines_, first_line);
    for (Definition& definition : split_definitions(joined)) {
      definition.range = content.source_range(definition.range);
      definition.target = content.source_range(definition.target);
      found_.definitions.push_back(std::move(definition));
    }
    cmark_node* container = lines_[first_line].container;
    // A list or a rule stays open until a line that it cannot hold.
    while (cmark_node_get_type(container) == CMARK_NODE_LIST ||
           cmark_node_get_type(container) == CMARK_NODE_THEMATIC_BREAK) {
      container = cmark_node_parent(container);
    }
    const Range range{lines_[first_line].content_start, trimmed_end(text_, lines_[last_line].range)};
    found_.runs.push_back({container, first_line, range});
  }

  const CmarkRun& run_;
  const std::vector<SourceLine>& lines_;
  std::string_view text_;
  std::vector<Diagnostic>& limits_;
  Leaves found_;
  int next_line_ = 0;
};

}  // namespace

Content::Content(std::string_view text, const std::vector<SourceLine>& lines, std::size_t first_line)
    : text_(text), first_{line_end(text, 0), lines.at(first_line).range} {
  for (Offset start = first_.end + 1; start < text.size(); start = later_.back().end + 1) {
    later_.push_back({line_end(text, start), lines.at(++first_line).range});
  }
}

Content::Content(std::string_view text, Offset start)
    : text_(text), first_{length(text), {start, start + length(text)}} {}

Offset Content::source_offset(Offset offset) const {
  const Line* line = &first_;
  if (offset > first_.end && !later_.empty()) {
    line = &*std::ranges::lower_bound(later_.begin(), later_.end() - 1, offset, {}, &Line::end);
  }
  // The parser makes up spaces for half a tab, so a line of content can be the longer one.
  return line->source.end - std::min(line->end - std::min(offset, line->end), line->source.size());
}

Leaves find_leaves(const CmarkRun& run, std::string_view text, std::vector<Diagnostic>& limits) {
  return LeafFinder(run, text, limits).find();
}

int table_header_line(const CmarkRun& run, cmark_node* table) {
  int rule = run.end_line(table);
  while (run.lines().at(rule).is_table_row) {
    --rule;
  }
  return rule - 1;
}

}  // namespace dlg::markdown
