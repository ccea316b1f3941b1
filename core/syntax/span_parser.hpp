#pragma once

#include <vector>

#include "core/config/config.hpp"
#include "core/syntax/block_builder.hpp"
#include "core/syntax/definition_table.hpp"
#include "core/text/executor.hpp"

namespace dlg {

// Adds to a new chunk the diagnostics that need nothing outside it.
using ChunkCheck = void (*)(Chunk& chunk, const Config& config);

// A stretch of a script that starts where a chunk does.
struct Span {
  std::string_view text;
  // The size of the byte order mark and front matter, where it starts the script.
  Offset lead = 0;
  Context context;
  bool ends_script = false;
};

struct ParsedSpan {
  std::vector<ChunkPtr> chunks;
  // Unless the span ends the script, its last chunk is cut short and is left out. This is where and how it starts.
  Offset tail_start = 0;
  Context tail_context;
  std::size_t parsed_bytes = 0;
};

// Works in small windows, which bound the parser's memory and how long it holds its lock. In a long text, the
// executor can read the next windows' Markdown while this thread reads the dialogue.
ParsedSpan parse_span(const Span& span, const Config& config, const DefinitionTable& definitions, ChunkCheck check,
                      Executor executor);

}  // namespace dlg
