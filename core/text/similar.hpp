#pragma once

// Words that differ by slips of the hand: a character added, dropped or changed, or two neighbours swapped.

#include <optional>
#include <span>
#include <string_view>

namespace dlg {

// Exactly one slip, so not for equal words. Letter case counts.
bool one_slip_apart(std::string_view a, std::string_view b);

// The first of the candidates that are fewest slips from `word`, by their looks. It allows a slip for every three
// characters of the word, and three at most.
std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace dlg
