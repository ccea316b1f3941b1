#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <string_view>

// Seeded, and the same with every standard library.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(engine_() % bound); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  std::string pick(std::span<const std::string_view> choices) { return std::string(choices[below(choices.size())]); }
  std::string pick(std::initializer_list<std::string_view> choices) { return pick(std::span(choices)); }

 private:
  std::mt19937 engine_;
};

// Scraps of Markdown and dialogue, in no sensible order.
std::string random_scraps(Random& random, std::size_t count);
// A well-formed script with no diagnostic.
std::string sound_script(std::size_t scenes);
// How many cases a property test runs: its own figure, times DIALOGUE_LSP_TEST_SCALE if that is set.
std::uint32_t test_cases(std::uint32_t usual);
