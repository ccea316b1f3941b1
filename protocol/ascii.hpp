#pragma once

#include <string>
#include <string_view>

namespace lsp {

constexpr std::size_t npos = std::string_view::npos;

// Header names, schemes and hosts ignore the case of ASCII letters, whatever the locale.
inline std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') {
      c += 'a' - 'A';
    }
  }
  return lower;
}

}  // namespace lsp
