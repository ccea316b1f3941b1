#include "core/markdown/arena.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

namespace dlg::markdown {
namespace {

using Word = std::size_t;
// Enough for an ordinary window, so that typing allocates nothing here.
constexpr std::size_t block_words = 65536;

struct Blocks {
  std::vector<std::unique_ptr<Word[]>> owned;
  Word* next = nullptr;
  std::size_t left = 0;

  void add(std::size_t words) {
    next = owned.emplace_back(std::make_unique_for_overwrite<Word[]>(words)).get();
    left = words;
  }
};

thread_local Blocks blocks;

// Each allocation follows a word that holds its size.
void* allocate(std::size_t size) {
  const std::size_t words = 2 + size / sizeof(Word);
  if (blocks.owned.empty()) {
    blocks.add(block_words);
  }
  if (words > blocks.left) {
    blocks.add(std::max(words, block_words));
  }
  Word* header = blocks.next;
  blocks.next += words;
  blocks.left -= words;
  *header = size;
  return header + 1;
}

void* allocate_zeroed(std::size_t count, std::size_t size) {
  return std::memset(allocate(count * size), 0, count * size);
}

void* reallocate(void* old, std::size_t size) {
  auto* fresh = static_cast<char*>(allocate(size));
  if (old == nullptr) {
    // cmark-gfm hands out the buffer of a block with no content without ever ending its string.
    *fresh = '\0';
    return fresh;
  }
  return std::memcpy(fresh, old, std::min(size, static_cast<Word*>(old)[-1]));
}

}  // namespace

Arena::~Arena() {
  if (!blocks.owned.empty()) {
    blocks.owned.resize(1);
    blocks.next = blocks.owned.front().get();
    blocks.left = block_words;
  }
}

cmark_mem* Arena::allocator() {
  static cmark_mem functions{allocate_zeroed, reallocate, [](void* /*memory*/) {}};
  return &functions;
}

}  // namespace dlg::markdown
