#pragma once

// What stands between a JSON string's quotes.

#include <optional>
#include <string>
#include <string_view>

namespace lsp {

// Half a surrogate pair becomes its three bytes. Nothing for a bad escape, a raw control character or invalid UTF-8.
std::optional<std::string> unescape_json(std::string_view escaped);

// The result is valid UTF-8 with no control character: half a surrogate pair or a stray byte becomes U+FFFD.
void append_escaped_json(std::string& out, std::string_view text);

}  // namespace lsp
