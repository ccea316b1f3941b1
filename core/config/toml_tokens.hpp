#pragma once

// Just enough of TOML's spelling to know where strings lie, which the parser does not tell of a file that it refuses.

#include <string>
#include <string_view>
#include <vector>

#include "core/text/range.hpp"

namespace dlg {

struct TomlToken {
  enum class Kind : std::uint8_t { word, mark, string, long_string, unclosed_string, line_ending };

  Kind kind = Kind::word;
  Range range;
  // False in a key or a header.
  bool in_value = false;
};

// Leaves out blanks, comments and a byte order mark. A mark is one of `[]{}=,`.
std::vector<TomlToken> toml_tokens(std::string_view file);

struct TomlString {
  std::string value;
  // For each byte of the value, where the character or escape that gave it lies in the literal.
  std::vector<Range> origins;
};

// `literal` is a valid TOML string, with its quotes. The parser gives the value too, but not where each byte came from.
TomlString read_toml_string(std::string_view literal);

}  // namespace dlg
