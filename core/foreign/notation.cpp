#include "core/foreign/notation.hpp"

#include "core/foreign/readers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

void split_at_breaks(NodeRef parent, std::vector<SourceLine>& lines) {
  for (const NodeRef part : parent.children()) {
    if (part.is(Kind::line_break)) {
      lines.push_back({{part.range().end, lines.back().range.end}, lines.back().line});
      lines[lines.size() - 2].range.end = part.range().begin;
    } else if (part.is(Kind::styled)) {
      split_at_breaks(part, lines);
    }
  }
}

void find_paragraphs(NodeRange blocks, std::vector<ForeignParagraph>& paragraphs) {
  bool follows_line = false;
  for (const NodeRef block : blocks) {
    if (block.is(Kind::line)) {
      if (!follows_line || !block.has(Flag::attached)) {
        paragraphs.push_back({block.range()});
      }
      paragraphs.back().range.end = block.range().end;
      paragraphs.back().lines.push_back({block.range(), block});
      split_at_breaks(block, paragraphs.back().lines);
    } else if (block.is(Kind::quote) || block.is(Kind::list) || block.is(Kind::option)) {
      find_paragraphs(block.children(), paragraphs);
    }
    follows_line = block.is(Kind::line);
  }
}

}  // namespace

std::vector<ForeignParagraph> foreign_paragraphs(ChunkRef chunk) {
  std::vector<ForeignParagraph> paragraphs;
  const std::string_view text = chunk.chunk->text();
  if (text.find('{') == std::string_view::npos && text.find(randomize_mark) == std::string_view::npos) {
    return paragraphs;
  }
  find_paragraphs(chunk.blocks(), paragraphs);
  for (ForeignParagraph& paragraph : paragraphs) {
    for (SourceLine& line : paragraph.lines) {
      line.range.end = line.range.begin + length(trim_end(source_of(paragraph, line.range)));
    }
    read_randomize_lines(paragraph);
    read_action_tags(paragraph);
  }
  std::erase_if(paragraphs,
                [](const ForeignParagraph& paragraph) { return paragraph.draws.empty() && paragraph.tags.empty(); });
  return paragraphs;
}

std::string_view source_of(const ForeignParagraph& paragraph, Range range) {
  const ChunkRef& chunk = paragraph.lines.front().line.owner();
  return slice(chunk.chunk->text(), range - chunk.offset);
}

}  // namespace dlg
