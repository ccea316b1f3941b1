#pragma once

// Phrases that hovers and completions share.

#include <string>
#include <string_view>

#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {

// "1 line", "2,500 lines"
inline std::string count_of(std::size_t count, std::string_view noun) {
  return format_count(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

// A writer's name or line, cut to what a hover has room for.
inline std::string brief(std::string_view words) { return shorten(words, 100); }

}  // namespace dlg
