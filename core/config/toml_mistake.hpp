#pragma once

#include <span>
#include <string_view>

#include "core/catalog/diagnostic.hpp"
#include "core/config/toml_tokens.hpp"

namespace dlg {

// Turns the parser's complaint at `offset` into advice, on the words that the writer has to change.
Diagnostic explain_toml_mistake(std::string_view file, std::span<const TomlToken> tokens, Offset offset,
                                std::string_view complaint);

}  // namespace dlg
