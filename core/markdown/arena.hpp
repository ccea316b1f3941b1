#pragma once

#include <cmark-gfm.h>

#include <cstddef>
#include <memory>
#include <vector>

namespace dlg::markdown {

// Memory for cmark-gfm that is given back all at once. Its own arena is one unlocked global, and its callbacks take
// no context, so ours is per thread: a thread has at most one Arena at a time.
class Arena {
 public:
  Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  static cmark_mem* allocator();

 private:
  using Word = std::size_t;

  static void* allocate(std::size_t size);

  std::vector<std::unique_ptr<Word[]>> blocks_;
  Word* next_ = nullptr;
  std::size_t left_ = 0;
};

}  // namespace dlg::markdown
