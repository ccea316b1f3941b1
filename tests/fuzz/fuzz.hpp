#pragma once

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

namespace fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// libFuzzer saves the input when the process aborts.
inline void require(bool holds, std::string_view otherwise) {
  if (!holds) {
    std::cerr << "Broken: " << otherwise << '\n';
    std::abort();
  }
}

}  // namespace fuzz
