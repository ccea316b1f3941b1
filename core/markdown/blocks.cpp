#include "core/markdown/blocks.hpp"

#include <algorithm>

#include "core/markdown/inlines.hpp"
#include "core/text/unicode.hpp"

namespace dlg::markdown {
namespace {

class BlockReader {
 public:
  BlockReader(const CmarkRun& run, const Leaves& leaves, std::string_view text, Window& window)
      : run_(run), text_(text), window_(window), leaf_(leaves.leaves.begin()), runs_(leaves.runs) {}

  void read() {
    window_.pieces.emplace_back();
    read_children(run_.root());
    close_piece(length(text_));
  }

 private:
  void read_children(cmark_node* parent) {
    for (cmark_node* node = cmark_node_first_child(parent); node != nullptr; node = cmark_node_next(node)) {
      // A paragraph that was split off a table has no line of its own.
      const int line = run_.start_line(cmark_node_get_start_line(node) == 0 ? cmark_node_next(node) : node);
      read_definitions(parent, line);
      start_block(line);
      read_block(node);
    }
    read_definitions(parent, static_cast<int>(run_.lines().size()));
  }

  void read_definitions(cmark_node* parent, int last_line) {
    for (; !runs_.empty() && runs_.front().container == parent && runs_.front().first_line <= last_line;
         runs_ = runs_.subspan(1)) {
      start_block(runs_.front().first_line);
      add(Kind::definitions, runs_.front().range);
    }
  }

  void read_block(cmark_node* node) {
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_BLOCK_QUOTE:
        return read_container(node, Kind::quote);
      case CMARK_NODE_LIST:
        return read_container(node, Kind::list);
      case CMARK_NODE_ITEM:
        return read_container(node, Kind::item);
      case CMARK_NODE_PARAGRAPH:
        return read_leaf(node, Kind::paragraph);
      case CMARK_NODE_HEADING:
        return read_leaf(node, Kind::heading);
      case CMARK_NODE_CODE_BLOCK:
        return add_lines(Kind::code_block, start_of(node), last_line_of_code(node));
      case CMARK_NODE_HTML_BLOCK:
        return add_lines(text_.substr(start_of(node)).starts_with("<!--") ? Kind::comment_block : Kind::html_block,
                         start_of(node), run_.start_line(node) + literal_lines(node) - 1);
      case CMARK_NODE_THEMATIC_BREAK:
        return add_lines(Kind::thematic_break, start_of(node), run_.start_line(node));
      default:
        return add_lines(Kind::table, run_.lines().at(table_header_line(run_, node)).content_start,
                         run_.end_line(node));
    }
  }

  void read_container(cmark_node* node, Kind kind) {
    Range marker{start_of(node), start_of(node)};
    while (is_ascii_digit(text_[marker.end])) {
      ++marker.end;
    }
    ++marker.end;
    open_.push_back(window_.nodes.size());
    add(kind, marker);
    items_open_ += kind == Kind::item ? 1 : 0;
    read_children(node);
    items_open_ -= kind == Kind::item ? 1 : 0;
    close(open_.back());
    open_.pop_back();
  }

  void read_leaf(cmark_node* node, Kind kind) {
    const Leaf& leaf = *leaf_++;
    const std::size_t index = window_.nodes.size();
    add(kind, leaf.range);
    window_.nodes.back().level = static_cast<std::uint8_t>(cmark_node_get_heading_level(node));
    if (!leaf.is_over_limit) {
      read_inlines(node, leaf, text_, window_);
    }
    close(index);
  }

  Offset start_of(cmark_node* node) const {
    return run_.lines().at(run_.start_line(node)).range.begin + cmark_node_get_start_column(node) - 1;
  }

  static int literal_lines(cmark_node* node) {
    return static_cast<int>(std::ranges::count(std::string_view(cmark_node_get_literal(node)), '\n'));
  }

  // The parser's own end can lie in the next block.
  int last_line_of_code(cmark_node* node) const {
    int fence_size = 0;
    int fence_indent = 0;
    char fence_mark = 0;
    const int after = run_.start_line(node) + literal_lines(node);
    if (cmark_node_get_fenced(node, &fence_size, &fence_indent, &fence_mark) == 0) {
      return after - 1;
    }
    const bool is_closed = after + 1 <= run_.end_line(cmark_node_parent(node));
    return is_closed ? after + 1 : after;
  }

  void add_lines(Kind kind, Offset begin, int last_line) {
    Offset end = run_.lines()[std::min<std::size_t>(last_line, run_.lines().size() - 1)].range.end;
    while (end > begin && (is_blank(text_[end - 1]) || is_line_ending(text_[end - 1]))) {
      --end;
    }
    add(kind, {begin, end});
  }

  void add(Kind kind, Range range) {
    window_.nodes.push_back({kind, range});
    end_ = range.end;
  }

  void close(std::size_t index) {
    window_.nodes[index].range.end = end_;
    window_.nodes[index].descendants = static_cast<std::uint32_t>(window_.nodes.size() - index - 1);
  }

  // A block outside any item starts a piece, which repeats the containers that are open.
  void start_block(int line) {
    if (items_open_ > 0 || line == piece_line_) {
      return;
    }
    if (piece_line_ >= 0) {
      const Offset start = run_.lines()[line].range.begin;
      close_piece(start);
      window_.pieces.push_back({{start, start}, window_.nodes.size()});
      for (std::size_t& index : open_) {
        const Kind kind = window_.nodes[index].kind;
        index = window_.nodes.size();
        window_.nodes.push_back({.kind = kind, .range = {start, start}, .continued = true});
      }
    }
    piece_line_ = line;
  }

  void close_piece(Offset end) {
    for (const std::size_t index : open_) {
      close(index);
    }
    window_.pieces.back().range.end = end;
    window_.pieces.back().last_node = window_.nodes.size();
  }

  const CmarkRun& run_;
  std::string_view text_;
  Window& window_;
  std::vector<Leaf>::const_iterator leaf_;
  std::span<const DefinitionRun> runs_;
  // The containers around the block being read, as indexes of nodes.
  std::vector<std::size_t> open_;
  int items_open_ = 0;
  int piece_line_ = -1;
  Offset end_ = 0;
};

}  // namespace

void read_blocks(const CmarkRun& run, const Leaves& leaves, std::string_view text, Window& window) {
  BlockReader(run, leaves, text, window).read();
}

}  // namespace dlg::markdown
