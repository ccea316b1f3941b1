#pragma once

#include <cmark-gfm.h>

namespace dlg::markdown {

// Memory for cmark-gfm that is given back all at once. Its own arena is one unlocked global, and its callbacks take
// no context, so ours is per thread: a thread has at most one Arena at a time.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  static cmark_mem* allocator();
};

}  // namespace dlg::markdown
