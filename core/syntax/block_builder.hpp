#pragma once

#include <span>
#include <vector>

#include "core/markdown/window.hpp"
#include "core/syntax/chunk_writer.hpp"

namespace dlg {

// All that a chunk needs to know of the text before it.
struct Context {
  // The quotes that it continues, outermost first.
  std::vector<QuoteState> quotes;
  bool continues_list = false;
  bool follows_definitions = false;

  // Keeps only the containers that a piece with these nodes continues.
  void narrow_to(std::span<const markdown::Node> piece);
  bool operator==(const Context&) const = default;
};

Context context_of(const Chunk& chunk);

// Writes the dialogue in a piece of Markdown, and leaves in `context` what is open at its end.
void write_blocks(ChunkWriter& writer, std::span<const markdown::Node> piece, Context& context);

}  // namespace dlg
