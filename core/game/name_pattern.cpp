#include "core/game/name_pattern.hpp"

#include "core/game/rule_syntax.hpp"

namespace dlg {

std::size_t hole_size(std::string_view text) {
  const std::size_t close = text.starts_with('{') ? text.find_first_of("{}", 1) : std::string_view::npos;
  return close != std::string_view::npos && text[close] == '}' && is_rule_word(text.substr(1, close - 1)) ? close + 1
                                                                                                          : 0;
}

std::vector<std::string_view> holes_in(std::string_view pattern) {
  std::vector<std::string_view> holes;
  for (std::size_t at = pattern.find('{'); at != std::string_view::npos; at = pattern.find('{', at + 1)) {
    if (const std::size_t size = hole_size(pattern.substr(at))) {
      holes.push_back(pattern.substr(at + 1, size - 2));
    }
  }
  return holes;
}

std::string fill_holes(std::string_view pattern, const std::function<std::string(std::string_view hole)>& filler) {
  std::string name;
  const char* rest = pattern.data();
  for (const std::string_view hole : holes_in(pattern)) {
    name.append(rest, hole.data() - 1).append(filler(hole));
    rest = hole.data() + hole.size() + 1;
  }
  return name.append(rest, pattern.data() + pattern.size());
}

std::string fill_holes(std::string_view pattern, std::string_view filler) {
  return fill_holes(pattern, [&](std::string_view /*hole*/) { return std::string(filler); });
}

NameForm::NameForm(std::string_view pattern) {
  const std::vector<std::string_view> holes = holes_in(pattern);
  before = pattern.substr(0, holes.front().data() - pattern.data() - 1);
  after = pattern.substr(holes.back().data() - pattern.data() + holes.back().size() + 1);
}

std::optional<std::string_view> NameForm::filler_in(std::string_view name) const {
  const std::size_t fixed = before.size() + after.size();
  return name.size() > fixed && name.starts_with(before) && name.ends_with(after)
             ? std::optional(name.substr(before.size(), name.size() - fixed))
             : std::nullopt;
}

bool NameForm::overlaps(const NameForm& other) const {
  return (before.starts_with(other.before) || other.before.starts_with(before)) &&
         (after.ends_with(other.after) || other.after.ends_with(after));
}

}  // namespace dlg
