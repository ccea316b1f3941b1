#include "core/check/tables/ignore_table.hpp"

#include <algorithm>

#include "core/check/lints/comments.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {
namespace {

bool is_plain_comment(NodeRef node) { return node.is(Kind::comment) && hidden_by_comment(node.source()).empty(); }

Offset end_of_paragraph(NodeRef block) {
  Offset end = 0;
  for (const NodeRef part : paragraph_from(block)) {
    end = part.range().end;
  }
  return end;
}

Offset end_within_option(NodeRef comment, NodeRef parent) {
  for (NodeRange::Iterator next(comment.owner(), &comment.node(), false); ++next != parent.children().end();) {
    if (!is_plain_comment(*next)) {
      return end_of_paragraph(*next);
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

// Outermost first.
std::vector<NodeRef> ancestors_of(NodeRef node) {
  std::vector<NodeRef> ancestors;
  const auto reaches_node = [&](NodeRef other) { return &node.node() <= &other.node() + other.node().descendants; };
  for (NodeRange level = node.owner().blocks();; level = ancestors.back().children()) {
    const NodeRef next = *std::ranges::find_if(level, reaches_node);
    if (next == node) {
      return ancestors;
    }
    ancestors.push_back(next);
  }
}

// From the comment through the next block beside it.
Range covered_by(const Snapshot& snapshot, NodeRef comment) {
  const std::vector<NodeRef> around = ancestors_of(comment);
  const bool is_in_option = std::ranges::any_of(around, [](NodeRef node) { return node.is(Kind::option); });
  return {comment.range().begin, is_in_option ? end_within_option(comment, around.back())
                                              : end_in_later_chunks(snapshot.chunks, comment, around.size())};
}

}  // namespace

IgnoreTable::IgnoreTable(const Snapshot& snapshot) {
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::comment)) {
        note(node, Change::added);
      }
    }
  }
}

void IgnoreTable::note(NodeRef comment, Change change) {
  for (const Rule rule : ignored_by_comment(comment.value())) {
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

void Silence::filter(std::vector<Diagnostic>& lints) {
  const Config& config = snapshot_.config;
  std::erase_if(lints, [&](const Diagnostic& lint) {
    return !config.severity(lint.rule) || covers(lint.rule, lint.range.begin);
  });
  for (Diagnostic& lint : lints) {
    lint.severity = *config.severity(lint.rule);
  }
}

}  // namespace dlg
