#pragma once

// Between the core's places and the protocol's.

#include "core/syntax/snapshot.hpp"
#include "protocol/error.hpp"
#include "protocol/types/basic.hpp"

namespace server {

inline lsp::Position to_lsp(dlg::Position position) { return {position.line, position.column}; }
inline lsp::Range to_lsp(dlg::PositionRange range) { return {to_lsp(range.begin), to_lsp(range.end)}; }

inline dlg::Position from_lsp(lsp::Position position) { return {position.line, position.character}; }

inline dlg::PositionRange from_lsp(lsp::Range range) {
  const dlg::PositionRange converted{from_lsp(range.start), from_lsp(range.end)};
  if (converted.end < converted.begin) {
    throw lsp::Error(lsp::ErrorCode::invalid_params, "A range ends before it starts.");
  }
  return converted;
}

inline dlg::Range offsets_in(const dlg::Snapshot& snapshot, dlg::PositionRange range, dlg::Encoding encoding) {
  return {snapshot.offset(range.begin, encoding), snapshot.offset(range.end, encoding)};
}

}  // namespace server
