#include "protocol/json.hpp"

#include <cmath>
#include <utility>

namespace lsp {

bool Json::is_integer() const { return is(Kind::number) && std::trunc(number) == number; }

const Json* Json::find(std::string_view name) const {
  if (is(Kind::object)) {
    for (const Json& member : items) {
      if (member.key == name) {
        return &member;
      }
    }
  }
  return nullptr;
}

Json* Json::find(std::string_view name) { return const_cast<Json*>(std::as_const(*this).find(name)); }

const Json& Json::operator[](std::string_view name) const {
  static const Json missing;
  const Json* member = find(name);
  return member != nullptr ? *member : missing;
}

}  // namespace lsp
