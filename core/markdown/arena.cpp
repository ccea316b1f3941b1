#include "core/markdown/arena.hpp"

#include <algorithm>
#include <cstring>

namespace dlg::markdown {
namespace {

// Enough for an ordinary window, and small enough that the C library keeps it for the next.
constexpr std::size_t block_words = 8192;

// Only a pointer: MinGW frees a thread's variables before it destroys them.
thread_local Arena* current_arena = nullptr;

}  // namespace

Arena::Arena() { current_arena = this; }

Arena::~Arena() { current_arena = nullptr; }

// Each allocation follows a word that holds its size.
void* Arena::allocate(std::size_t size) {
  Arena& arena = *current_arena;
  const std::size_t words = 2 + size / sizeof(Word);
  if (words > arena.left_) {
    const std::size_t room = std::max(words, block_words);
    arena.next_ = arena.blocks_.emplace_back(std::make_unique_for_overwrite<Word[]>(room)).get();
    arena.left_ = room;
  }
  Word* header = arena.next_;
  arena.next_ += words;
  arena.left_ -= words;
  *header = size;
  return header + 1;
}

cmark_mem* Arena::allocator() {
  constexpr auto allocate_zeroed = [](std::size_t count, std::size_t size) {
    return std::memset(allocate(count * size), 0, count * size);
  };
  constexpr auto reallocate = [](void* old, std::size_t size) -> void* {
    auto* fresh = static_cast<char*>(allocate(size));
    if (old == nullptr) {
      // cmark-gfm hands out the buffer of a block with no content without ever ending its string.
      *fresh = '\0';
      return fresh;
    }
    return std::memcpy(fresh, old, std::min(size, static_cast<Word*>(old)[-1]));
  };
  static cmark_mem functions{allocate_zeroed, reallocate, [](void* /*memory*/) {}};
  return &functions;
}

}  // namespace dlg::markdown
