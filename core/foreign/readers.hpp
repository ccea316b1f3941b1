#pragma once

#include "core/foreign/notation.hpp"

namespace dlg {

constexpr std::string_view randomize_mark = ":RANDOMIZE:";

// Each reads the paragraph's lines, and adds what it finds.
void read_randomize_lines(ForeignParagraph& paragraph);
void read_action_tags(ForeignParagraph& paragraph);

// The source of a range in the paragraph's chunk.
std::string_view source_of(const ForeignParagraph& paragraph, Range range);

}  // namespace dlg
