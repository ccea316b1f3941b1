#pragma once

// How names, words and targets are written in a script, so that they read back as they were meant.

#include <optional>
#include <string>
#include <string_view>

#include "core/syntax/code_span.hpp"

namespace dlg {

// A speaker's or a tag's name, in quotes if it needs them. Nothing if it cannot be written at all.
std::optional<std::string> written_name(std::string_view name);
// Words, with a backslash before whatever Markdown or dialogue would read as a mark.
std::string as_plain_text(std::string_view words);
// Words from the middle of a paragraph, which are not empty, kept from starting a list, a quote or a heading.
std::string as_paragraph_start(std::string words);
// A link's target, which gets angle brackets if it needs them and does not stand in them already.
std::string spell_target(std::string_view target, bool in_angle_brackets = false);

// Only a to z get a capital.
std::string capitalized(std::string word);
// The text of a heading that has this anchor, without its `#`: “The gate” for the-gate. Nothing if none can.
std::optional<std::string> title_for_anchor(std::string_view anchor);

// An empty number makes an auto.
std::string weight_span(std::string_view number);
std::string condition_span(std::string_view key);
std::string jump_text(std::string_view label, std::string_view anchor);

}  // namespace dlg
