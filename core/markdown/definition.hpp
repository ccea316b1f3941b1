#pragma once

// Link reference definitions: the one construct that acts on text far from it.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/range.hpp"

namespace dlg::markdown {

struct Definition {
  // Equal for any two labels that might match, even where one is written across lines of a quote.
  std::string loose_label;
  // Equal for labels that do match.
  std::string label;
  // The whole definition, in a form that can be put before any text.
  std::string text;
  Range range;
  // Where its destination is written, without any angle brackets.
  Range target;
  bool operator==(const Definition&) const = default;
};

// Splits lines that the parser took as definitions. Ranges are in `lines`.
std::vector<Definition> split_definitions(std::string_view lines);

// Calls back with the loose label of everything in brackets, which covers every reference that the text could hold.
void for_each_label(std::string_view text, const std::function<void(const std::string&)>& visit);

// The destination that starts at `at`, after any white space, without its angle brackets.
Range destination_at(std::string_view text, Offset at);

}  // namespace dlg::markdown
