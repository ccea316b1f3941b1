#pragma once

#include <cstdint>
#include <random>

namespace server {

// For a new run: short enough to read out, and never the seed before.
inline std::uint64_t new_seed(std::uint64_t before = 0) {
  std::random_device device;
  const std::uint64_t seed = std::uniform_int_distribution<std::uint64_t>(100'000, 999'998)(device);
  return seed == before ? seed + 1 : seed;
}

}  // namespace server
