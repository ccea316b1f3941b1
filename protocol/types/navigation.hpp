#pragma once

#include "protocol/types/basic.hpp"

namespace lsp {

struct ReferenceContext {
  bool include_declaration = true;
  LSP_FIELDS(include_declaration)
};

struct ReferenceParams {
  TextDocumentIdentifier text_document;
  Position position;
  std::optional<ReferenceContext> context;
  LSP_FIELDS(text_document, position, context)
};

enum class DocumentHighlightKind { read = 2, write = 3 };

struct DocumentHighlight {
  Range range;
  DocumentHighlightKind kind = DocumentHighlightKind::read;
  LSP_FIELDS(range, kind)
};

}  // namespace lsp
