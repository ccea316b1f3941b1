#pragma once

// Counts, lists and a writer's words, as hovers, completions and maps put them.

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {

// "1 line", "2,500 lines"
inline std::string count_of(std::size_t count, std::string_view noun) {
  return format_count(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

// "a, b and c", where `phrase` words each item. Past `most` items, the rest are only counted.
template <typename Items, typename Phrase>
std::string list_in_words(const Items& items, const Phrase& phrase, std::string_view last_joint,
                          std::size_t most = 12) {
  std::string list;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
    list.append(i == 0 ? "" : i + 1 == items.size() ? last_joint : ", ").append(phrase(items[i]));
  }
  if (items.size() > most) {
    list.append(last_joint).append(format_count(items.size() - most)).append(" more");
  }
  return list;
}

inline std::string list_in_words(const std::vector<std::string>& phrases, std::string_view last_joint) {
  return list_in_words(phrases, std::identity(), last_joint);
}

// A writer's name or line, cut to what a hover has room for.
inline std::string brief(std::string_view words) { return shorten(words, 100); }
// The same for a `doc` in dialogue-lsp.toml, which has a paragraph to itself.
inline std::string doc_text(std::string_view doc) { return shorten(collapse_spaces(doc), 1000); }

}  // namespace dlg
