#include "core/fix/block_tree.hpp"

#include <algorithm>

#include "core/syntax/walk.hpp"

namespace dlg {
namespace {

struct Builder final : BlockVisitor {
  std::vector<BlockTree> open{1};

  void enter(NodeRef container) override { open.push_back({container}); }
  void visit(NodeRef leaf) override { open.back().children.push_back({leaf, leaf.range()}); }
  void leave(NodeRef /*container*/, Range whole) override {
    BlockTree closed = std::move(open.back());
    closed.range = whole;
    open.pop_back();
    open.back().children.push_back(std::move(closed));
  }
};

}  // namespace

std::vector<const BlockTree*> BlockTree::path_to(NodeRef block) const {
  std::vector<const BlockTree*> path{this};
  while (path.back()->node != block) {
    path.push_back(&*std::ranges::find_if(path.back()->children, [&](const BlockTree& child) {
      return child.node == block || (!child.children.empty() && child.range.contains(block.range()));
    }));
  }
  return path;
}

BlockTree block_tree(const Snapshot& snapshot) {
  Builder builder;
  walk_blocks(snapshot, builder);
  return std::move(builder.open.front());
}

}  // namespace dlg
