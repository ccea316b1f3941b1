#pragma once

// Symbols, folds, selections and links.

#include <string>
#include <vector>

#include "protocol/codec.hpp"
#include "protocol/types/basic.hpp"

namespace lsp {

enum class SymbolKind { module = 2 };

struct DocumentSymbol {
  std::string name;
  std::string detail;
  SymbolKind kind = SymbolKind::module;
  Range range;
  Range selection_range;
  std::vector<DocumentSymbol> children;
  LSP_FIELDS(name, detail, kind, range, selection_range, children)
};

struct SymbolInformation {
  std::string name;
  SymbolKind kind = SymbolKind::module;
  Location location;
  std::optional<std::string> container_name;
  LSP_FIELDS(name, kind, location, container_name)
};

struct WorkspaceSymbolParams {
  std::string query;
  LSP_FIELDS(query)
};

struct FoldingRange {
  std::uint32_t start_line = 0;
  std::uint32_t end_line = 0;
  std::optional<std::string> kind;
  LSP_FIELDS(start_line, end_line, kind)
};

struct SelectionRangeParams {
  TextDocumentIdentifier text_document;
  std::vector<Position> positions;
  LSP_FIELDS(text_document, positions)
};

// On the wire each range holds the next as its `parent`.
struct SelectionRange {
  // Innermost first, and never empty.
  std::vector<Range> ranges;
};

inline void encode(JsonWriter& writer, const SelectionRange& selection) {
  for (const Range& range : selection.ranges) {
    if (&range != &selection.ranges.front()) {
      writer.key("parent");
    }
    writer.begin_object();
    writer.key("range");
    encode(writer, range);
  }
  for (std::size_t open = selection.ranges.size(); open > 0; --open) {
    writer.end_object();
  }
}

struct DocumentLink {
  Range range;
  std::string target;
  LSP_FIELDS(range, target)
};

}  // namespace lsp
