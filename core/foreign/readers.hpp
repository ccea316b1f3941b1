#pragma once

#include <string_view>

#include "core/foreign/notation.hpp"

namespace dlg {

constexpr std::string_view randomize_mark = ":RANDOMIZE:";

// Each reads the paragraph's lines, and adds what it finds.
void read_randomize_lines(ForeignParagraph& paragraph);
void read_action_tags(ForeignParagraph& paragraph);

}  // namespace dlg
