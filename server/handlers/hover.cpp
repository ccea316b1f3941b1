#include "core/ide/hover.hpp"

#include "protocol/types/hover.hpp"
#include "server/editor/convert.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

std::optional<lsp::Hover> hover(Session& session, const lsp::PositionParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return std::nullopt;
  }
  const dlg::Snapshot& snapshot = document->script->snapshot();
  const bool markdown = session.client.markdown_hovers;
  std::optional<dlg::Hover> found =
      dlg::hover_at(*document->script, snapshot.offset(from_lsp(params.position), session.encoding),
                    markdown ? dlg::MarkupKind::markdown : dlg::MarkupKind::plain);
  if (!found) {
    return std::nullopt;
  }
  return lsp::Hover{.contents = {markdown ? "markdown" : "plaintext", std::move(found->text)},
                    .range = to_lsp(dlg::PositionMap(snapshot, session.encoding).positions(found->range))};
}

}  // namespace

void bind_hover(Session& session) { session.endpoint.on("textDocument/hover", session, hover); }

}  // namespace server
