#pragma once

#include <string_view>

namespace dlg {

// Whether the words before a colon are far likelier to be somebody's name than the start of a sentence or a caption.
// It errs towards no: a name that the script uses elsewhere is recognized whatever its shape.
bool looks_like_name(std::string_view words);

}  // namespace dlg
