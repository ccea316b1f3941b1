#pragma once

#include <optional>
#include <string>
#include <variant>

#include "protocol/json.hpp"
#include "protocol/types/semantic_tokens.hpp"
#include "protocol/types/workspace.hpp"

namespace lsp {

struct InitializeParams {
  std::optional<std::int32_t> process_id;
  // For read_client_capabilities.
  Json capabilities;
  std::optional<std::string> root_uri;
  std::optional<std::vector<WorkspaceFolder>> workspace_folders;
  std::optional<Json> initialization_options;
  LSP_FIELDS(process_id, capabilities, root_uri, workspace_folders, initialization_options)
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

struct CompletionOptions {
  std::vector<std::string> trigger_characters;
  LSP_FIELDS(trigger_characters)
};

struct DocumentLinkOptions {
  bool resolve_provider = false;
  LSP_FIELDS(resolve_provider)
};

struct RenameOptions {
  bool prepare_provider = false;
  LSP_FIELDS(prepare_provider)
};

struct CodeActionOptions {
  std::vector<std::string> code_action_kinds;
  LSP_FIELDS(code_action_kinds)
};

struct CodeLensOptions {
  bool resolve_provider = false;
  LSP_FIELDS(resolve_provider)
};

struct ExecuteCommandOptions {
  std::vector<std::string> commands;
  LSP_FIELDS(commands)
};

struct ServerCapabilities {
  std::string position_encoding;
  TextDocumentSyncOptions text_document_sync;
  bool hover_provider = false;
  bool inlay_hint_provider = false;
  SemanticTokensOptions semantic_tokens_provider;
  CompletionOptions completion_provider;
  bool definition_provider = false;
  bool references_provider = false;
  bool document_highlight_provider = false;
  bool document_symbol_provider = false;
  bool workspace_symbol_provider = false;
  bool folding_range_provider = false;
  bool selection_range_provider = false;
  DocumentLinkOptions document_link_provider;
  std::variant<bool, RenameOptions> rename_provider;
  std::variant<bool, CodeActionOptions> code_action_provider;
  CodeLensOptions code_lens_provider;
  ExecuteCommandOptions execute_command_provider;
  WorkspaceOptions workspace;
  LSP_FIELDS(position_encoding, text_document_sync, hover_provider, inlay_hint_provider, semantic_tokens_provider,
             completion_provider, definition_provider, references_provider, document_highlight_provider,
             document_symbol_provider, workspace_symbol_provider, folding_range_provider, selection_range_provider,
             document_link_provider, rename_provider, code_action_provider, code_lens_provider,
             execute_command_provider, workspace)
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
