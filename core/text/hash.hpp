#pragma once

#include <cstdint>
#include <string_view>

namespace dlg {

// The 32-bit FNV-1a hash. Replay codes hold parts of it, so it must never change.
constexpr std::uint32_t hash_of(std::string_view bytes) {
  std::uint32_t hash = 2166136261;
  for (const char byte : bytes) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619;
  }
  return hash;
}

// Its top bits. Seven make a byte of a replay code.
constexpr std::uint32_t hash_bits(std::string_view bytes, int bits) { return hash_of(bytes) >> (32 - bits); }

}  // namespace dlg
