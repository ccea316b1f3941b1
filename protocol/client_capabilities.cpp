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
      .file_watchers = workspace["didChangeWatchedFiles"]["dynamicRegistration"].truth,
      .semantic_tokens_refresh = workspace["semanticTokens"]["refreshSupport"].truth,
      .inlay_hint_refresh = workspace["inlayHint"]["refreshSupport"].truth,
  };
}

}  // namespace lsp
