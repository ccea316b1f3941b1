#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/types/basic.hpp"

namespace lsp {

struct SemanticTokensLegend {
  std::vector<std::string> token_types;
  std::vector<std::string> token_modifiers;
  LSP_FIELDS(token_types, token_modifiers)
};

struct SemanticTokens {
  std::optional<std::string> result_id;
  // Five numbers for each token.
  std::vector<std::uint32_t> data;
  LSP_FIELDS(result_id, data)
};

struct SemanticTokensDeltaParams {
  TextDocumentIdentifier text_document;
  std::string previous_result_id;
  LSP_FIELDS(text_document, previous_result_id)
};

struct SemanticTokensEdit {
  std::uint32_t start = 0;
  std::uint32_t delete_count = 0;
  std::vector<std::uint32_t> data;
  LSP_FIELDS(start, delete_count, data)
};

struct SemanticTokensDelta {
  std::string result_id;
  std::vector<SemanticTokensEdit> edits;
  LSP_FIELDS(result_id, edits)
};

}  // namespace lsp
