#include "core/ide/search_pattern.hpp"

#include "core/text/unicode.hpp"

namespace dlg {

SearchPattern::SearchPattern(std::string_view typed) : folded_(fold_case(typed)) {}

std::optional<SearchPattern::Fit> SearchPattern::fit(std::string_view name) const {
  const std::string folded = fold_case(name);
  if (folded.starts_with(folded_)) {
    return folded.size() == folded_.size() ? Fit::whole : Fit::start;
  }
  std::size_t at = 0;
  for (std::string_view rest = folded_; !rest.empty();) {
    const std::string_view character = rest.substr(0, first_character(rest).size);
    at = folded.find(character, at);
    if (at == std::string::npos) {
      return std::nullopt;
    }
    at += character.size();
    rest.remove_prefix(character.size());
  }
  return folded.find(folded_) != std::string::npos ? Fit::inside : Fit::scattered;
}

}  // namespace dlg
