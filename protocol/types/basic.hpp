#pragma once

#include <cstdint>
#include <string>

#include "protocol/fields.hpp"

namespace lsp {

struct Position {
  std::uint32_t line = 0;
  std::uint32_t character = 0;
  LSP_FIELDS(line, character)
};

struct Range {
  Position start;
  Position end;
  LSP_FIELDS(start, end)
};

struct Location {
  std::string uri;
  Range range;
  LSP_FIELDS(uri, range)
};

struct MarkupContent {
  // "markdown" or "plaintext".
  std::string kind;
  std::string value;
  LSP_FIELDS(kind, value)
};

struct TextDocumentIdentifier {
  std::string uri;
  LSP_FIELDS(uri)
};

// The parameters of every message that names only a document, a place in one, or a range in one.
struct DocumentParams {
  TextDocumentIdentifier text_document;
  LSP_FIELDS(text_document)
};

struct PositionParams {
  TextDocumentIdentifier text_document;
  Position position;
  LSP_FIELDS(text_document, position)
};

struct RangeParams {
  TextDocumentIdentifier text_document;
  Range range;
  LSP_FIELDS(text_document, range)
};

}  // namespace lsp
