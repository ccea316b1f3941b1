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

#include "core/play/recording.hpp"

namespace dlg {

// Its message says where.
struct DamagedCode : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

std::string replay_code(const Recording& recording);
// Letter case and white space do not matter. Throws DamagedCode.
Recording read_replay_code(std::string_view code);

// Digits alone, as a seed or an option's number is typed. Nothing if they do not fit the type.
template <typename Number>
std::optional<Number> read_digits(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace dlg
