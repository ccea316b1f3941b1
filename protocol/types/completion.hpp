#pragma once

#include <string>
#include <vector>

#include "protocol/types/edits.hpp"

namespace lsp {

enum class CompletionTriggerKind { invoked = 1, trigger_character = 2, incomplete = 3 };

struct CompletionContext {
  CompletionTriggerKind trigger_kind = CompletionTriggerKind::invoked;
  LSP_FIELDS(trigger_kind)
};

struct CompletionParams {
  TextDocumentIdentifier text_document;
  Position position;
  std::optional<CompletionContext> context;
  LSP_FIELDS(text_document, position, context)
};

enum class CompletionItemKind {
  function = 3,
  variable = 6,
  class_ = 7,
  property = 10,
  unit = 11,
  value = 12,
  keyword = 14,
  file = 17,
  reference = 18,
};

enum class InsertTextFormat { plain_text = 1, snippet = 2 };

struct CompletionItem {
  std::string label;
  CompletionItemKind kind = CompletionItemKind::value;
  std::optional<std::string> detail;
  // As a string it is plain text, and never Markdown.
  std::optional<std::string> documentation;
  std::string sort_text;
  std::optional<std::string> filter_text;
  std::optional<InsertTextFormat> insert_text_format;
  TextEdit text_edit;
  LSP_FIELDS(label, kind, detail, documentation, sort_text, filter_text, insert_text_format, text_edit)
};

struct CompletionList {
  bool is_incomplete = false;
  std::vector<CompletionItem> items;
  LSP_FIELDS(is_incomplete, items)
};

}  // namespace lsp
