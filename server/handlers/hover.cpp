#include "core/ide/hover/hover.hpp"

#include "protocol/types/hover.hpp"
#include "server/convert/places.hpp"
#include "server/editor/stories.hpp"
#include "server/editor/world_view.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using Answer = std::optional<lsp::Hover>;

Answer to_answer(std::optional<dlg::Hover> found, dlg::MarkupKind kind, const dlg::Snapshot& snapshot,
                 dlg::Encoding encoding) {
  if (!found) {
    return std::nullopt;
  }
  return lsp::Hover{.contents = {kind == dlg::MarkupKind::plain ? "plaintext" : "markdown", std::move(found->text)},
                    .range = to_lsp(dlg::PositionMap(snapshot, encoding).positions(found->range))};
}

lsp::Deferred<Answer> hover(Session& session, const lsp::PositionParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  const dlg::Snapshot& snapshot = document->script->snapshot();
  const dlg::Offset offset = snapshot.offset(from_lsp(params.position), session.encoding);
  const auto markdown = session.client.draws_markdown ? dlg::MarkupKind::drawn : dlg::MarkupKind::markdown;
  const auto kind = session.client.markdown_hovers ? markdown : dlg::MarkupKind::plain;
  const PendingStory story = pending_story(*document);
  const dlg::StoryNeed need = dlg::hover_needs_story(snapshot, offset, story.now().what_if);
  if (need == dlg::StoryNeed::welcome) {
    story.want();
  }
  const StoryDepth depth = need == dlg::StoryNeed::required ? StoryDepth::details : StoryDepth::nothing;
  if (Answer answer = to_answer(dlg::hover_at(snapshot, offset, kind, story.now()), kind, snapshot, session.encoding)) {
    if (depth == StoryDepth::nothing || story.now().has_details()) {
      return {[answer = std::move(answer)](const std::stop_token& /*stop*/) { return answer; }, /*is_quick=*/true};
    }
    return {[snapshot, offset, kind, story, encoding = session.encoding](const std::stop_token& /*stop*/) {
      return to_answer(dlg::hover_at(snapshot, offset, kind, story.await(StoryDepth::details)), kind, snapshot,
                       encoding);
    }};
  }
  if (!dlg::has_project_hover(snapshot, offset)) {
    return {};
  }
  // A hover does not wait for the index.
  return {[pending = PendingWorld(session), path = session.workspace.uri_of(params.text_document.uri).key(), offset,
           kind, story, depth](const std::stop_token& /*stop*/) {
    const dlg::StoryView odds = story.await(depth);
    const WorldView& view = pending.now();
    const dlg::Viewpoint from{view.world, path};
    return to_answer(dlg::project_hover_at(from, offset, kind, odds), kind, from.snapshot(), view.world.encoding);
  }};
}

}  // namespace

void bind_hover(Session& session) { session.endpoint.on("textDocument/hover", session, hover); }

}  // namespace server
