#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/config/config.hpp"
#include "core/syntax/chunk_tree.hpp"
#include "core/text/lines.hpp"

namespace dlg {

// One version of a script. Copying it copies pointers, it never changes, and any thread may read it.
struct Snapshot {
  // Never empty: even an empty script has one chunk.
  ChunkTree chunks;
  Config config;

  Offset size() const { return chunks.totals().bytes; }
  std::string text() const { return text({0, size()}); }
  std::string text(Range range) const;

  // Positions past the end of a line or of the text fall back to that end, and one inside a character rounds down.
  Offset offset(Position position, Encoding encoding) const;
  // The nodes around `offset`, outermost first. Of two nodes that meet there, the one that starts there.
  std::vector<NodeRef> path_at(Offset offset) const;
};

// Turns offsets in a snapshot, which must outlive it, into positions. Quickest when they come roughly in order.
class PositionMap {
 public:
  PositionMap(const Snapshot& snapshot, Encoding encoding) : chunks_(&snapshot.chunks), encoding_(encoding) {}

  Position position(Offset offset);
  PositionRange positions(Range range) { return {position(range.begin), position(range.end)}; }

 private:
  const ChunkTree* chunks_;
  Encoding encoding_;
  Range chunk_range_;
  std::uint32_t first_line_ = 0;
  std::optional<LineMap> lines_;
};

}  // namespace dlg
