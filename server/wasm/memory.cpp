// What the server's module and the page's both need.
#include <exception>
#include <string>
#include <utility>

#include "server/wasm/host.hpp"

namespace server {
namespace {

std::string handed_in;

}  // namespace

// In place of the C library's, which grows the memory a page at a time, where each step costs the host a collection.
extern "C" int __wrap_emscripten_resize_heap(std::size_t size) {
  constexpr std::size_t page = std::size_t{64} << 10;
  const std::size_t pages = host::memory_pages();
  const std::size_t needed = (size - 1) / page + 1 - pages;
  for (const std::size_t more : {needed + pages / 2, needed}) {
    if (host::grow_memory(more)) {
      return 1;
    }
  }
  return 0;
}

// Null if there is no room.
extern "C" char* EXPORTED(reserve)(std::size_t size) {
  try {
    handed_in.resize(size);
    return handed_in.data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

std::string host::take_bytes() { return std::exchange(handed_in, {}); }

}  // namespace server
