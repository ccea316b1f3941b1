#pragma once

#include <cmark-gfm.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/catalog/diagnostic.hpp"
#include "core/markdown/arena.hpp"

namespace dlg::markdown {

// A line of the text, and what the parser made of it.
struct SourceLine {
  Range range;
  // Set only for lines of paragraphs, link definitions and tables: the innermost block that was open to take the line,
  // and where the line starts after that block's markers.
  cmark_node* container = nullptr;
  Offset content_start = 0;
  bool is_table_row = false;
};

// One run of cmark-gfm in its two stages, between which the content of a paragraph can still be changed.
// Its nodes live as long as it does.
class CmarkRun {
 public:
  // Finds the blocks of `text`, whose lines these are, after those of `definitions`.
  CmarkRun(std::string_view text, std::string_view definitions, std::vector<SourceLine> lines,
           std::vector<Diagnostic>& limits);

  void parse_inlines();

  cmark_node* root() const { return root_; }
  const std::vector<SourceLine>& lines() const { return lines_; }
  // Indexes into lines(), except that an end may lie a little past them.
  int start_line(cmark_node* node) const { return cmark_node_get_start_line(node) - first_line_number_; }
  int end_line(cmark_node* node) const { return cmark_node_get_end_line(node) - first_line_number_; }

  // What a thing like `&amp;` stands for; itself if it is no entity.
  static std::string decode_entity(std::string_view entity);

 private:
  static cmark_node* probe(cmark_syntax_extension* extension, int indented, cmark_parser* parser, cmark_node* container,
                           unsigned char* input, int size);
  cmark_node* see_line(cmark_node* container, std::string_view input);

  Arena arena_;
  std::vector<SourceLine> lines_;
  std::vector<Diagnostic>& limits_;
  cmark_parser* parser_;
  cmark_node* root_ = nullptr;
  int first_line_number_ = 0;
  const cmark_node* paragraph_with_rules_ = nullptr;
  std::size_t table_rules_ = 0;
};

bool is_table(cmark_node* node);

}  // namespace dlg::markdown
