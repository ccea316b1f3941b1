#pragma once

#include <string>
#include <string_view>

namespace dlg {

inline std::string code_span(std::string_view code) {
  std::string ticks = "`";
  while (code.find(ticks) != std::string_view::npos) {
    ticks += '`';
  }
  return std::string(ticks).append(code).append(ticks);
}

// A code span as it is written, less the backticks at its two ends.
inline std::string_view without_backticks(std::string_view span) {
  const std::size_t ticks = span.find_first_not_of('`');
  return span.substr(ticks, span.size() - 2 * ticks);
}

}  // namespace dlg
