#pragma once

#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// A block with its whole range and all its blocks, whichever chunks they lie in. The root has no node.
struct BlockTree {
  NodeRef node;
  Range range;
  std::vector<BlockTree> children;

  // From the root down to the block that starts with this node.
  std::vector<const BlockTree*> path_to(NodeRef block) const;
};

BlockTree block_tree(const Snapshot& snapshot);

}  // namespace dlg
