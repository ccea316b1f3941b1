#include "core/syntax/walk.hpp"

namespace dlg {
namespace {

class Walker {
 public:
  explicit Walker(BlockVisitor& visitor) : visitor_(visitor) {}

  void walk(NodeRange blocks, std::size_t depth) {
    for (const NodeRef block : blocks) {
      const bool is_container = block.is(Kind::quote) || block.is(Kind::list) || block.is(Kind::option);
      if (is_container && block.has(Flag::continued)) {
        open_[depth].whole.end = block.range().end;
      } else if (!block.is(Kind::guard) && !block.is(Kind::weight)) {
        close_to(depth);
        if (is_container) {
          enter(block);
        } else {
          visitor_.visit(block);
        }
      }
      if (is_container) {
        walk(block.children(), depth + 1);
      }
    }
  }

  // A container stays open until a block comes that is not in it.
  void close_to(std::size_t depth) {
    for (; open_.size() > depth; open_.pop_back()) {
      visitor_.leave(open_.back().container, open_.back().whole);
    }
  }

 private:
  struct Open {
    NodeRef container;
    // As far as it has been seen.
    Range whole;
  };

  void enter(NodeRef container) {
    open_.push_back({container, container.range()});
    visitor_.enter(container);
  }

  BlockVisitor& visitor_;
  std::vector<Open> open_;
};

}  // namespace

void walk_blocks(const Snapshot& snapshot, BlockVisitor& visitor, const std::stop_token& stop) {
  Walker walker(visitor);
  for (auto cursor = snapshot.chunks.begin(); !cursor.at_end() && !stop.stop_requested(); ++cursor) {
    walker.walk((*cursor).blocks(), 0);
  }
  walker.close_to(0);
}

}  // namespace dlg
