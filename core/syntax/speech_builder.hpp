#pragma once

#include "core/syntax/grammar.hpp"
#include "core/syntax/runs.hpp"

namespace dlg {

// Arrows count only in speech, and a link inside a label is plain text.
enum class SpeechPlace { line, heading, label };

void write_speech(ChunkWriter& writer, Runs runs, SpeechPlace place);
// Returns the node's index.
std::size_t write_tag(ChunkWriter& writer, const TagSyntax& tag);

}  // namespace dlg
