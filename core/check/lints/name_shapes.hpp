#pragma once

#include <cstdint>
#include <string_view>

namespace dlg {

// Whether the words before a colon are far likelier to be somebody's name than the start of a sentence or a caption.
// It errs towards no: a name that the script uses elsewhere is recognized whatever its shape.
bool looks_like_name(std::string_view words);
// Such as Warning or Note.
bool is_caption(std::string_view word);
// Unlike a price or a count.
bool could_be_said(std::string_view after_colon);
// In any language, a short label that opens several lines is a name. This gives one line's part of
// Suspect::telling_weight: two lines are enough, or three where the words could be reported speech.
std::uint32_t weight_as_name(std::string_view label, std::string_view after_colon);

}  // namespace dlg
