#pragma once

// The Markdown structure of a stretch of text, with exact ranges. Only this folder sees cmark-gfm.

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog/diagnostic.hpp"
#include "core/markdown/definition.hpp"

namespace dlg::markdown {

enum class Kind : std::uint8_t {
  quote,
  list,
  item,
  paragraph,
  heading,
  code_block,
  thematic_break,
  table,
  html_block,
  comment_block,
  definitions,

  // A run of text within one line. An escape starts a new one, and an entity is one of its own.
  text,
  escaped_text,
  entity,
  code,
  soft_break,
  hard_break,
  styled,
  link,
  image,
  autolink,
  html,
  comment,
};

// Nodes lie in one array in document order, each followed by its descendants.
struct Node {
  Kind kind = Kind::text;
  Range range;
  // Decoded text, a code span's content or a link's destination. A view into the text wherever it is written plainly.
  std::string_view value;
  // Where a link's destination is written; empty at offset 0 if a definition supplies it.
  Range target;
  std::uint32_t descendants = 0;
  // A heading's level, or how many marks stand at each end of styled text.
  std::uint8_t level = 0;
  // A quote or list that began in an earlier piece.
  bool continued = false;

  const Node* first_child() const { return this + 1; }
  const Node* next() const { return this + 1 + descendants; }
};

// Lines from which a fresh parser finds the same structure. One starts with each block that has only quotes and
// lists around it, and repeats those containers as its first nodes.
struct Piece {
  Range range;
  std::size_t first_node = 0;
  std::size_t last_node = 0;
};

// Views point into the parsed text and into `decoded`.
struct Window {
  std::vector<Node> nodes;
  // They cover the text, and there is always one.
  std::vector<Piece> pieces;
  // These two are in document order.
  std::vector<Definition> definitions;
  std::vector<Diagnostic> limits;
  std::deque<std::string> decoded;

  std::span<const Node> nodes_of(const Piece& piece) const {
    return std::span(nodes).subspan(piece.first_node, piece.last_node - piece.first_node);
  }
};

// Parses `text`, which starts at the start of a piece, with `definitions` from elsewhere in force. Unless it ends
// where its document does, its last piece is cut short: only that piece's start and containers can be trusted.
Window parse_window(std::string_view text, std::string_view definitions, bool ends_document);

}  // namespace dlg::markdown
