#pragma once

#include <vector>

#include "protocol/types/basic.hpp"

namespace lsp {

struct PreparedRename {
  Range range;
  std::string placeholder;
  LSP_FIELDS(range, placeholder)
};

struct RenameParams {
  TextDocumentIdentifier text_document;
  Position position;
  std::string new_name;
  LSP_FIELDS(text_document, position, new_name)
};

struct FileRename {
  std::string old_uri;
  std::string new_uri;
  LSP_FIELDS(old_uri, new_uri)
};

struct RenameFilesParams {
  std::vector<FileRename> files;
  LSP_FIELDS(files)
};

}  // namespace lsp
