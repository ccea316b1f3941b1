#pragma once

// Parsed JSON as a plain tree, which keeps the parser's heavy header in one file.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/error.hpp"

namespace lsp {

struct Json {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  bool truth = false;
  double number = 0;
  // UTF-8, except that half a surrogate pair is kept as its three bytes (as in WTF-8).
  std::string text;
  // An array's elements, or an object's members.
  std::vector<Json> items;
  // Its name, if it is a member.
  std::string key;

  bool is(Kind other) const { return kind == other; }
  bool is_integer() const;
  const Json* find(std::string_view name) const;
  Json* find(std::string_view name);
  // Null where there is no such member, so that lookups can be chained.
  const Json& operator[](std::string_view name) const;
};

struct ParsedJson {
  // Past a limit, what lies within it.
  Json value;
  std::optional<Error> fault;
};

ParsedJson parse_json(std::string_view text);

}  // namespace lsp
