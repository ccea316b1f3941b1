#pragma once

// A TOML file as plain values that know where they are written.

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/catalog/diagnostic.hpp"

namespace dlg {

constexpr std::size_t max_toml_bytes = std::size_t{4} << 20;
// For brackets inside each other, and for the parts of a dotted key.
constexpr std::size_t max_toml_depth = 16;

struct TomlNode {
  enum class Kind : std::uint8_t { text, boolean, number, date, list, table };

  Kind kind = Kind::table;
  // The value as written, with its quotes or brackets. For a table that is not inline, the header or the part of a
  // dotted key that makes it; for a list of such tables, the first header to the last.
  Range range;
  // The last part of its key. A list's items have none.
  std::string key;
  Range key_range;

  // A number has no value here: whoever wants one reads its digits from the file.
  std::string text;
  bool boolean = false;
  // Whether a table is written in braces.
  bool is_inline = false;
  // In the order of the file.
  std::vector<TomlNode> children;

  const TomlNode* find(std::string_view child_key) const;
};

// The root table, or the one reason why the file cannot be read.
std::variant<TomlNode, Diagnostic> parse_toml(std::string_view file);

// Where a part of a string's text is written in the file, through any escapes.
Range written_range(std::string_view file, const TomlNode& string, Range part);
std::vector<Range> written_ranges(std::string_view file, const TomlNode& string, std::vector<Range> parts);

}  // namespace dlg
