#pragma once

#include <stop_token>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// Sees a script's blocks in order as one tree, in which a quote or list that spans chunks comes once.
class BlockVisitor {
 public:
  virtual ~BlockVisitor() = default;

  // A quote, list or option. Its range here covers only its first chunk; leave() gives the whole.
  virtual void enter(NodeRef container) = 0;
  virtual void leave(NodeRef container, Range whole) = 0;
  // A marker, heading, line, comment or ignored block.
  virtual void visit(NodeRef leaf) = 0;
};

// Once it is asked to stop, it leaves what it has entered and returns.
void walk_blocks(const Snapshot& snapshot, BlockVisitor& visitor, const std::stop_token& stop = {});

}  // namespace dlg
