#pragma once

// A run as one pasteable text. Users keep these, so every version of the format must stay readable, and must go on
// meaning the same run. docs/play.md describes it.

#include <charconv>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/odds/story.hpp"

namespace dlg {

struct PlayInput {
  enum class Kind : std::uint8_t { choose, back, set };

  Kind kind = Kind::choose;
  // From 1, as written.
  std::uint32_t option = 0;
  // The menu's size and a digest of the option's label, by which a choice is known again after an edit. Both are 0
  // in one that is being made now.
  std::uint32_t options = 0;
  std::uint16_t label = 0;
  std::string key;
  std::string value;
  bool operator==(const PlayInput&) const = default;
};

struct Recording {
  std::uint64_t seed = 0;
  WhatIf what_if;
  std::vector<PlayInput> inputs;
  bool operator==(const Recording&) const = default;
};

// Its message says where.
struct DamagedCode : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

std::string replay_code(const Recording& recording);
// Letter case and white space do not matter. Throws DamagedCode.
Recording read_replay_code(std::string_view code);

std::uint16_t label_digest(std::string_view label);

// Digits alone, as a seed or an option's number is typed. Nothing if they do not fit the type.
template <typename Number>
std::optional<Number> read_digits(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace dlg
