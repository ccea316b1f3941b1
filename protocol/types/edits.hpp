#pragma once

#include <map>
#include <variant>
#include <vector>

#include "protocol/types/basic.hpp"

namespace lsp {

struct TextEdit {
  Range range;
  std::string new_text;
  LSP_FIELDS(range, new_text)
};

struct EditedDocument {
  std::string uri;
  Nullable<std::int32_t> version;
  LSP_FIELDS(uri, version)
};

struct TextDocumentEdit {
  EditedDocument text_document;
  std::vector<TextEdit> edits;
  LSP_FIELDS(text_document, edits)
};

// Without options, it fails where the file exists, and so does the rest of its edit.
struct CreateFile {
  std::string uri;
  std::string kind = "create";
  LSP_FIELDS(kind, uri)
};

// It fails likewise.
struct RenameFile {
  std::string old_uri;
  std::string new_uri;
  std::string kind = "rename";
  LSP_FIELDS(kind, old_uri, new_uri)
};

struct WorkspaceEdit {
  std::optional<std::map<std::string, std::vector<TextEdit>>> changes;
  std::optional<std::vector<std::variant<TextDocumentEdit, CreateFile, RenameFile>>> document_changes;
  LSP_FIELDS(changes, document_changes)
};

}  // namespace lsp
