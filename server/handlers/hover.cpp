#include "core/ide/hover/hover.hpp"

#include "protocol/types/hover.hpp"
#include "server/convert/places.hpp"
#include "server/editor/project_view.hpp"
#include "server/editor/story_keeper.hpp"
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
  Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  const dlg::Snapshot& snapshot = document->script->snapshot();
  const dlg::Offset offset = snapshot.offset(from_lsp(params.position), session.encoding);
  const auto markdown = session.client.draws_markdown ? dlg::MarkupKind::drawn : dlg::MarkupKind::markdown;
  const auto kind = session.client.markdown_hovers ? markdown : dlg::MarkupKind::plain;
  const PendingStory story = story_of(session, *document).pending();
  const dlg::StoryView known = story.now();
  const bool needs_story = dlg::hover_needs_story(snapshot, offset, known.what_if);
  if (Answer answer =
          to_answer(dlg::hover_at(*document->script, offset, kind, known), kind, snapshot, session.encoding)) {
    if (needs_story) {
      story.want();
    }
    return {[answer = std::move(answer)](const std::stop_token& /*stop*/) { return answer; }, /*is_quick=*/true};
  }
  if (!dlg::has_project_hover(snapshot, offset)) {
    return {};
  }
  // A hover does not wait for the index.
  return {[pending = PendingProject(session), path = lsp::Uri(params.text_document.uri).key(), offset, kind, story,
           needs_story](const std::stop_token& /*stop*/) {
    const dlg::StoryView odds = needs_story ? story.await(PendingStory::Depth::details) : story.now();
    const ProjectView& view = pending.now();
    const dlg::Viewpoint from{view.project, path};
    return to_answer(dlg::project_hover_at(from, offset, kind, odds), kind, from.snapshot(), view.project.encoding);
  }};
}

}  // namespace

void bind_hover(Session& session) { session.endpoint.on("textDocument/hover", session, hover); }

}  // namespace server
