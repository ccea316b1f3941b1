#include "core/ide/odds/annotations.hpp"

#include "protocol/types/inlay_hints.hpp"
#include "server/convert/places.hpp"
#include "server/editor/stories.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using Hints = std::vector<lsp::InlayHint>;

// Deferred even for a few lines, since their odds depend on the whole of a list.
lsp::Deferred<Hints> inlay_hints(Session& session, const lsp::RangeParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  return {[snapshot = document->script->snapshot(), range = from_lsp(params.range), encoding = session.encoding,
           story = pending_story(*document)](const std::stop_token& /*stop*/) {
    const auto solve = [&] { return story.await(StoryDepth::details); };
    dlg::PositionMap positions(snapshot, encoding);
    Hints hints;
    for (dlg::InlayHint& hint :
         dlg::inlay_hints(snapshot, offsets_in(snapshot, range, encoding), story.now().what_if, solve)) {
      hints.push_back({to_lsp(positions.position(hint.offset)), std::move(hint.label), /*padding_left=*/true});
    }
    return hints;
  }};
}

}  // namespace

void bind_inlay_hints(Session& session) { session.endpoint.on("textDocument/inlayHint", session, inlay_hints); }

}  // namespace server
