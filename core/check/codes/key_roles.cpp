#include "core/check/codes/key_roles.hpp"

#include <algorithm>
#include <map>

namespace dlg {

void KeyRoles::add_queries(NodeRef speech) {
  if (speech.is(Kind::query)) {
    add(speech);
  } else if (!speech.is(Kind::jump)) {
    for (const NodeRef child : speech.children()) {
      add_queries(child);
    }
  }
}

void KeyRoles::check(std::string_view place, std::vector<Finding>& findings) const {
  const auto is_condition = [](NodeRef use) { return use.is(Kind::guard); };
  if (std::ranges::all_of(uses_, is_condition) || std::ranges::none_of(uses_, is_condition)) {
    return;
  }
  // Each key's first use, until it has been reported.
  std::map<std::string_view, std::optional<NodeRef>> first_uses;
  for (const NodeRef use : uses_) {
    std::optional<NodeRef>& first = first_uses.try_emplace(use.value(), use).first->second;
    if (first && is_condition(*first) != is_condition(use)) {
      findings.push_back(
          {Rule::key_in_two_roles,
           use.place(),
           {excerpt(use.value()), std::string(place)},
           first->place(),
           Related{.note = is_condition(*first) ? "Asked as a yes or no here" : "Asked as a value here"}});
      first.reset();
    }
  }
}

}  // namespace dlg
