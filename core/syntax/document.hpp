#pragma once

// A script's text and tree under edits.
//
// Once a block starts on a line, a fresh parser started there finds the same structure from there on. So an edit
// reparses from the last chunk whose first line lies before it, until a chunk starts where an old one did and in the
// same context. A fresh parse of the whole text is the judge of this, and the tests compare the two.

#include <set>
#include <vector>

#include "core/syntax/snapshot.hpp"
#include "core/syntax/span_parser.hpp"
#include "core/syntax/splice.hpp"

namespace dlg {

class Document {
 public:
  // Empty until it is loaded.
  explicit Document(ChunkCheck check, Executor runs = in_turn) : check_(check), executor_(runs) {}

  // Both return what became of the chunks, in order.
  std::vector<Splice> load(std::string_view text, Config config);
  std::vector<Splice> edit(Range range, std::string_view text);

  const Snapshot& snapshot() const { return snapshot_; }
  Executor executor() const { return executor_; }
  std::size_t parsed_bytes() const { return parsed_bytes_; }

 private:
  ChunkTree::Cursor restart_for(Range range, std::string_view text) const;
  Splice reparse(Range range, std::string_view text);
  ParsedSpan parse(const Span& span);
  Splice replace(std::size_t first, std::size_t last, std::span<const ChunkPtr> chunks);
  std::vector<Splice> with_links_renewed(Splice splice);
  std::vector<Range> ranges_that_mention(const std::set<std::string>& loose_labels) const;

  Snapshot snapshot_;
  DefinitionTable definitions_;
  ChunkCheck check_;
  Executor executor_;
  std::size_t parsed_bytes_ = 0;
};

}  // namespace dlg
