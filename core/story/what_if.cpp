#include "core/story/what_if.hpp"

#include "core/catalog/diagnostic.hpp"
#include "core/text/looks.hpp"
#include "core/text/similar.hpp"
#include "core/text/unicode.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// The shortest name that the word is a part of, as `lamp` is of `has_lamp`.
std::optional<std::string_view> name_around(std::string_view word, const std::vector<std::string_view>& names) {
  constexpr std::size_t shortest_part = 3;
  const std::string part = fold_case(word);
  std::optional<std::string_view> found;
  for (const std::string_view name : names) {
    if (part.size() >= shortest_part && fold_case(name).find(part) != std::string::npos &&
        (!found || name.size() < found->size())) {
      found = name;
    }
  }
  return found;
}

}  // namespace

std::vector<std::string> WhatIf::in_words() const {
  std::vector<std::string> parts;
  if (!from.empty()) {
    const bool is_bare = from.find('#') == std::string::npos && !has_script_suffix(from);
    parts.push_back((is_bare ? "from #" : "from ") + from);
  }
  for (const auto& [key, value] : settings) {
    parts.push_back(std::string(key).append(" = ").append(value));
  }
  if (!player.empty()) {
    parts.push_back("player " + player);
  }
  return parts;
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
  std::optional<std::string_view> meant = nearest(word, candidates);
  meant = meant ? meant : name_around(word, candidates);
  return meant ? " " + did_you_mean(word, *meant) : "";
}

}  // namespace dlg
