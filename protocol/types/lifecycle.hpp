#pragma once

#include <optional>
#include <string>

#include "protocol/json.hpp"
#include "protocol/types/semantic_tokens.hpp"

namespace lsp {

struct InitializeParams {
  std::optional<std::int32_t> process_id;
  // For read_client_capabilities.
  Json capabilities;
  LSP_FIELDS(process_id, capabilities)
};

enum class TextDocumentSyncKind { none, full, incremental };

struct TextDocumentSyncOptions {
  bool open_close = false;
  TextDocumentSyncKind change = TextDocumentSyncKind::none;
  bool save = false;
  LSP_FIELDS(open_close, change, save)
};

struct SemanticTokensFullOptions {
  bool delta = false;
  LSP_FIELDS(delta)
};

struct SemanticTokensOptions {
  SemanticTokensLegend legend;
  bool range = false;
  SemanticTokensFullOptions full;
  LSP_FIELDS(legend, range, full)
};

struct ServerCapabilities {
  std::string position_encoding;
  TextDocumentSyncOptions text_document_sync;
  bool hover_provider = false;
  bool inlay_hint_provider = false;
  SemanticTokensOptions semantic_tokens_provider;
  LSP_FIELDS(position_encoding, text_document_sync, hover_provider, inlay_hint_provider, semantic_tokens_provider)
};

struct ServerInfo {
  std::string name;
  std::string version;
  LSP_FIELDS(name, version)
};

struct InitializeResult {
  ServerCapabilities capabilities;
  ServerInfo server_info;
  LSP_FIELDS(capabilities, server_info)
};

}  // namespace lsp
