#include "protocol/types/sync.hpp"

#include "server/convert/places.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

void did_open(Session& session, const lsp::DidOpenParams& params) {
  const lsp::TextDocumentItem& item = params.text_document;
  session.workspace.open(item.uri, item.version, item.text);
  if (!session.client.file_watchers) {
    session.workspace.suspect_disk();
  }
}

void did_change(Session& session, const lsp::DidChangeParams& params) {
  // Converted first, so that a bad range refuses the whole message and not half of it.
  std::vector<Workspace::Edit> edits;
  edits.reserve(params.content_changes.size());
  for (const lsp::ContentChange& change : params.content_changes) {
    edits.push_back({change.range ? std::optional(from_lsp(*change.range)) : std::nullopt, change.text});
  }
  session.workspace.change(session.workspace.uri_of(params.text_document.uri), params.text_document.version, edits,
                           session.encoding);
}

void did_close(Session& session, const lsp::DocumentParams& params) {
  session.workspace.close(session.workspace.uri_of(params.text_document.uri));
}

void did_save(Session& session, const lsp::DocumentParams& params) {
  session.workspace.reread_settings();
  if (session.client.file_watchers) {
    session.indexer.order(
        [uri = session.workspace.uri_of(params.text_document.uri)](ProjectIndex& index) { index.suspect(uri); });
  } else {
    session.workspace.suspect_disk();
  }
}

}  // namespace

void bind_sync(Session& session) {
  session.endpoint.on("textDocument/didOpen", session, did_open);
  session.endpoint.on("textDocument/didChange", session, did_change);
  session.endpoint.on("textDocument/didClose", session, did_close);
  session.endpoint.on("textDocument/didSave", session, did_save);
}

}  // namespace server
