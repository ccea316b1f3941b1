#include "protocol/client_capabilities.hpp"

#include <algorithm>

namespace lsp {
namespace {

bool lists(const Json& list, std::string_view word) {
  return std::ranges::find(list.items, word, &Json::text) != list.items.end();
}

// Formats come in the order of preference.
bool prefers_markdown(const Json& formats) {
  return std::ranges::find(formats.items, "markdown", &Json::text) <
         std::ranges::find(formats.items, "plaintext", &Json::text);
}

}  // namespace

ClientCapabilities read_client_capabilities(const Json& declared) {
  const Json& document = declared["textDocument"];
  const Json& workspace = declared["workspace"];
  return {
      .utf8_positions = lists(declared["general"]["positionEncodings"], "utf-8"),
      .related_information = document["publishDiagnostics"]["relatedInformation"].truth,
      .markdown_hovers = prefers_markdown(document["hover"]["contentFormat"]),
      .draws_markdown = declared["general"]["markdown"]["parser"].is(Json::Kind::string),
      .file_watchers = workspace["didChangeWatchedFiles"]["dynamicRegistration"].truth,
      .semantic_tokens_refresh = workspace["semanticTokens"]["refreshSupport"].truth,
      .inlay_hint_refresh = workspace["inlayHint"]["refreshSupport"].truth,
      .snippets = document["completion"]["completionItem"]["snippetSupport"].truth,
      .nested_symbols = document["documentSymbol"]["hierarchicalDocumentSymbolSupport"].truth,
      .prepare_rename = document["rename"]["prepareSupport"].truth,
      .code_action_literals = document["codeAction"]["codeActionLiteralSupport"].is(Json::Kind::object),
      .diagnostic_tags = document["publishDiagnostics"]["tagSupport"].is(Json::Kind::object),
      // Operations on files can be sent in no other way.
      .document_changes = workspace["workspaceEdit"]["documentChanges"].truth ||
                          !workspace["workspaceEdit"]["resourceOperations"].items.empty(),
      .creates_files = lists(workspace["workspaceEdit"]["resourceOperations"], "create"),
      .renames_files = lists(workspace["workspaceEdit"]["resourceOperations"], "rename"),
      .applies_edits = workspace["applyEdit"].truth,
      .code_lens_refresh = workspace["codeLens"]["refreshSupport"].truth,
      .progress = declared["window"]["workDoneProgress"].truth,
      .announces_renames = workspace["fileOperations"]["willRename"].truth,
  };
}

}  // namespace lsp
