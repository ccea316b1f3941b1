#pragma once

// Where the text of paragraphs, headings and link definitions lies. cmark-gfm's own inline positions are wrong for one
// node in ten, so we align the content that it kept with the source: each of its lines ends a line of the source.

#include <deque>
#include <string>
#include <vector>

#include "core/markdown/cmark_run.hpp"
#include "core/markdown/definition.hpp"

namespace dlg::markdown {

// Text that was gathered from lines of the source, less the markers of the blocks around it.
class Content {
 public:
  // `text` holds the ends of the lines from `first_line` on.
  Content(std::string_view text, const std::vector<SourceLine>& lines, std::size_t first_line);
  // `text` stands as it is at `start`.
  Content(std::string_view text, Offset start);

  std::string_view text() const { return text_; }
  Offset source_offset(Offset offset) const;
  Range source_range(Range range) const { return {source_offset(range.begin), source_offset(range.end)}; }

 private:
  struct Line {
    Offset end = 0;
    Range source;
  };

  std::string_view text_;
  // The first is apart because most content has no other.
  Line first_;
  std::vector<Line> later_;
};

struct Leaf {
  // As the inline parser sees it, and as it was before any quirk was masked.
  Content content;
  std::string_view unmasked;
  Range range;
  bool is_over_limit = false;
};

struct DefinitionRun {
  cmark_node* container = nullptr;
  int first_line = 0;
  Range range;
};

// What can be found between the parser's two stages, all in document order.
struct Leaves {
  std::vector<Leaf> leaves;
  std::vector<DefinitionRun> runs;
  std::vector<Definition> definitions;
  std::deque<std::string> saved;
};

// Also readies each leaf for the inline stage, by emptying those that are over a limit.
Leaves find_leaves(const CmarkRun& run, std::string_view text, std::vector<Diagnostic>& limits);

int table_header_line(const CmarkRun& run, cmark_node* table);

}  // namespace dlg::markdown
