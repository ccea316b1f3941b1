#include "core/ide/odds/annotations.hpp"
#include "protocol/types/code_lens.hpp"
#include "server/convert/places.hpp"
#include "server/editor/stories.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using Lenses = std::vector<lsp::CodeLens>;

// A lens lies on one line, and an underlined heading does not.
lsp::Range lens_range(dlg::PositionRange heading) {
  return {to_lsp(heading.begin), to_lsp(heading.end.line == heading.begin.line ? heading.end : heading.begin)};
}

Lenses play_lenses(const dlg::Snapshot& snapshot, dlg::PositionMap& positions, const std::string& command,
                   const std::string& to_command, const std::string& uri) {
  Lenses lenses;
  for (const dlg::NodeRef heading : dlg::start_headings(snapshot)) {
    lenses.push_back({lens_range(positions.positions(heading.range())),
                      {"Play from here", command, std::vector{uri, std::string(heading.value())}}});
    if (!to_command.empty()) {
      const lsp::Range range = lenses.back().range;
      lenses.push_back({range, {"Play to here", to_command, std::vector{uri, std::to_string(range.start.line)}}});
    }
  }
  return lenses;
}

lsp::Deferred<Lenses> code_lenses(Session& session, const lsp::DocumentParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  return {[pending = pending_story(*document), snapshot = document->script->snapshot(), encoding = session.encoding,
           play_command = session.play_command, to_command = session.play_to_command,
           uri = document->spelling](const std::stop_token& /*stop*/) {
    const dlg::StoryView story = pending.await(StoryDepth::scenes);
    if (!story.figures && snapshot.config.standing != dlg::Standing::unreadable) {
      throw lsp::Error(lsp::ErrorCode::content_modified, "The odds of this version were not worked out.");
    }
    dlg::PositionMap positions(snapshot, encoding);
    Lenses lenses = play_command.empty() || !story.figures
                        ? Lenses()
                        : play_lenses(snapshot, positions, play_command, to_command, uri);
    for (dlg::SceneLens& lens : dlg::scene_lenses(snapshot, story)) {
      lenses.push_back({lens_range(positions.positions(lens.heading)), {std::move(lens.title)}});
    }
    return lenses;
  }};
}

}  // namespace

void bind_code_lenses(Session& session) { session.endpoint.on("textDocument/codeLens", session, code_lenses); }

}  // namespace server
