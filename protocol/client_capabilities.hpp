#pragma once

#include "protocol/json.hpp"

namespace lsp {

// What we ask about a client. Whatever is missing or malformed counts as unsupported.
struct ClientCapabilities {
  bool utf8_positions = false;
  bool related_information = false;
  bool markdown_hovers = false;
  // It names the parser that it draws Markdown with, as VS Code does.
  bool draws_markdown = false;
  bool file_watchers = false;
  bool semantic_tokens_refresh = false;
  bool inlay_hint_refresh = false;
  bool snippets = false;
  bool nested_symbols = false;
  bool prepare_rename = false;
  bool code_action_literals = false;
  bool diagnostic_tags = false;
  bool document_changes = false;
  bool creates_files = false;
  bool renames_files = false;
  bool applies_edits = false;
  bool code_lens_refresh = false;
  bool progress = false;
  bool announces_renames = false;
};

ClientCapabilities read_client_capabilities(const Json& declared);

}  // namespace lsp
