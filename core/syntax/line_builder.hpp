#pragma once

#include "core/syntax/runs.hpp"

namespace dlg {

// Writes a line for each stretch between hard breaks.
void write_lines(ChunkWriter& writer, Runs runs, bool follows_marker = false);

// Takes a leading condition off the runs, as the guard of the node being written.
bool take_guard(ChunkWriter& writer, Runs& runs);

}  // namespace dlg
