#include "core/check/lints/ignore_table.hpp"

#include <algorithm>
#include <set>

#include "core/check/lints/comments.hpp"

namespace dlg {
namespace {

bool is_plain_comment(NodeRef node) { return node.is(Kind::comment) && hidden_by_comment(node.source()).empty(); }

// The end of a block within its chunk. A paragraph is a line or a marker, and the lines attached to it.
Offset end_in_chunk(NodeRef block) {
  const std::vector<Node>& nodes = block.owner().chunk->nodes;
  const Node* last = &block.node();
  for (const Node* next = last + last->descendants + 1;
       next != nodes.data() + nodes.size() && next->has(Flag::attached); next += next->descendants + 1) {
    last = next;
  }
  return block.owner().offset + last->range.end;
}

Offset end_within_option(NodeRef comment, NodeRef parent) {
  for (NodeRange::Iterator next(comment.owner(), &comment.node(), false); ++next != parent.children().end();) {
    if (!is_plain_comment(*next)) {
      return end_in_chunk(*next);
    }
  }
  return parent.range().end;
}

// Outside options each block has chunks of its own, which start with the `depth` quotes around it.
Offset end_in_later_chunks(const ChunkTree& chunks, NodeRef comment, std::size_t depth) {
  auto cursor = chunks.at_label(comment.owner().label);
  do {
    ++cursor;
    if (cursor.at_end() || (*cursor).chunk->continued_depth() != depth || (*cursor).chunk->nodes.size() <= depth) {
      return comment.range().end;
    }
  } while (is_plain_comment((*cursor).node(depth)));

  const NodeRef block = (*cursor).node(depth);
  if (block.is(Kind::list)) {
    const std::size_t next_opener = cursor.before().openers + 1;
    return next_opener < chunks.totals().openers ? (*chunks.seek(&Totals::openers, next_opener)).offset
                                                 : chunks.totals().bytes;
  }
  Offset end = (*cursor).range().end;
  for (++cursor; block.is(Kind::quote) && !cursor.at_end() && (*cursor).chunk->continued_depth() > depth; ++cursor) {
    end = (*cursor).range().end;
  }
  return end;
}

// From the comment through the next block beside it.
Range covered_by(const Snapshot& snapshot, NodeRef comment) {
  std::vector<NodeRef> around;
  for (NodeRange level = comment.owner().blocks(); around.empty() || around.back() != comment;
       level = around.back().children()) {
    around.push_back(*std::ranges::find_if(
        level, [&](NodeRef node) { return &comment.node() <= &node.node() + node.node().descendants; }));
  }
  around.pop_back();
  const bool is_in_option = std::ranges::any_of(around, [](NodeRef node) { return node.is(Kind::option); });
  return {comment.range().begin, is_in_option ? end_within_option(comment, around.back())
                                              : end_in_later_chunks(snapshot.chunks, comment, around.size())};
}

}  // namespace

void IgnoreTable::note(NodeRef comment, Change change) {
  const std::vector<Rule> named = ignored_by_comment(comment.value());
  for (const Rule rule : std::set(named.begin(), named.end())) {
    record(comments_, rule, comment.place(), change);
  }
}

bool Silence::covers(Rule rule, Offset offset) {
  if (!may_cover(rule)) {
    return false;
  }
  std::vector<Range>& ranges = covered_[rule];
  if (ranges.empty()) {
    for (const Place place : table_.comments().at(rule)) {
      const NodeRef comment = snapshot_.chunks.node(place);
      // A comment inside a covered block adds nothing.
      if (ranges.empty() || comment.range().begin >= ranges.back().end) {
        ranges.push_back(covered_by(snapshot_, comment));
      }
    }
  }
  const auto after = std::ranges::upper_bound(ranges, offset, {}, &Range::begin);
  return after != ranges.begin() && std::prev(after)->contains(offset);
}

}  // namespace dlg
