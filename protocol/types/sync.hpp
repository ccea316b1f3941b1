#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/types/basic.hpp"

namespace lsp {

struct TextDocumentItem {
  std::string uri;
  std::int32_t version = 0;
  std::string text;
  LSP_FIELDS(uri, version, text)
};

struct DidOpenParams {
  TextDocumentItem text_document;
  LSP_FIELDS(text_document)
};

struct VersionedTextDocumentIdentifier {
  std::string uri;
  std::int32_t version = 0;
  LSP_FIELDS(uri, version)
};

struct ContentChange {
  // Without one, the text replaces the whole document.
  std::optional<Range> range;
  std::string text;
  LSP_FIELDS(range, text)
};

struct DidChangeParams {
  VersionedTextDocumentIdentifier text_document;
  std::vector<ContentChange> content_changes;
  LSP_FIELDS(text_document, content_changes)
};

}  // namespace lsp
