#include "core/syntax/snapshot.hpp"

#include <algorithm>

namespace dlg {

std::string Snapshot::text(Range range) const {
  std::string text;
  text.reserve(range.size());
  for (auto cursor = chunks.at_offset(range.begin); !cursor.at_end() && (*cursor).offset < range.end; ++cursor) {
    const ChunkRef chunk = *cursor;
    const Offset begin = std::max(range.begin, chunk.offset);
    text += chunk.chunk->text().substr(begin - chunk.offset, range.end - begin);
  }
  return text;
}

Offset Snapshot::offset(Position position, Encoding encoding) const {
  // Chunks hold whole lines, so a line lies in the chunk that holds its ending, or else in the last.
  const auto cursor = chunks.seek(&Totals::line_endings, position.line);
  position.line -= cursor.before().line_endings;
  return (*cursor).offset + LineMap((*cursor).chunk->text(), encoding).offset(position);
}

std::vector<NodeRef> Snapshot::path_at(Offset offset) const {
  std::vector<NodeRef> path;
  for (NodeRange siblings = (*chunks.at_offset(offset)).blocks();; siblings = path.back().children()) {
    std::optional<NodeRef> found;
    for (const NodeRef node : siblings) {
      if (node.range().touches(offset) && !(found && found->range().contains(offset))) {
        found = node;
      }
    }
    if (!found) {
      return path;
    }
    path.push_back(*found);
  }
}

Position PositionMap::position(Offset offset) {
  if (!chunk_range_.contains(offset)) {
    const auto cursor = chunks_->at_offset(offset);
    if (!lines_ || (*cursor).range() != chunk_range_) {
      chunk_range_ = (*cursor).range();
      first_line_ = cursor.before().line_endings;
      lines_.emplace((*cursor).chunk->text(), encoding_);
    }
  }
  Position position = lines_->position(offset - chunk_range_.begin);
  position.line += first_line_;
  return position;
}

}  // namespace dlg
