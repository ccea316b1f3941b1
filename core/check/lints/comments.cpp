#include "core/check/lints/comments.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view opener = "<!--";
constexpr std::string_view closer = "-->";

bool take(std::string_view& rest, std::string_view word) {
  const bool found = rest.starts_with(word);
  rest = found ? trim_start(rest.substr(word.size())) : rest;
  return found;
}

}  // namespace

std::string_view hidden_by_comment(std::string_view source) {
  while (source.starts_with(opener)) {
    const std::size_t end = source.find(closer);
    source = end == std::string_view::npos ? "" : trim_start(source.substr(end + closer.size()));
  }
  // As in `<!-- north --> south -->`, where all of it was meant as the comment.
  const bool closes_again = source.ends_with(closer) && source.find(opener) == std::string_view::npos;
  return closes_again ? "" : source;
}

std::vector<Rule> ignored_by_comment(std::string_view source) {
  std::vector<Rule> rules;
  std::string_view rest = source.substr(0, source.find(closer));
  if (!take(rest, opener) || !take(rest, "dialogue-lsp:") || !take(rest, "ignore")) {
    return rules;
  }
  while (!rest.empty()) {
    const std::size_t size =
        std::ranges::find_if(rest, [](char c) { return !is_ascii_letter(c) && c != '-'; }) - rest.begin();
    const std::string_view word = rest.substr(0, size);
    if (word == "--") {
      break;
    }
    if (const std::optional<Rule> rule = word.empty() ? std::nullopt : find_rule(word);
        rule && info(*rule).origin == Origin::lint) {
      rules.push_back(*rule);
    }
    rest.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return rules;
}

}  // namespace dlg
