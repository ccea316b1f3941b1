#include "protocol/types/navigation.hpp"

#include "core/ide/navigation/occurrences.hpp"
#include "server/handlers/at_mention.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using dlg::navigation::Mention;
using Locations = std::vector<lsp::Location>;
using Highlights = std::vector<lsp::DocumentHighlight>;

auto definition(Session& session, const lsp::PositionParams& params) {
  const auto answer = [](const WorldView& view, const Mention& mention, const std::stop_token& /*stop*/) {
    const std::optional<dlg::FileRanges> found = dlg::navigation::definition_of(view.world, mention);
    return found ? std::optional(view.locations(*found)) : std::nullopt;
  };
  return at_mention<Locations>(session, params, Reach::files_at_hand, answer);
}

auto references(Session& session, const lsp::ReferenceParams& params) {
  const auto answer = [context = params.context.value_or(lsp::ReferenceContext{})](
                          const WorldView& view, const Mention& mention, const std::stop_token& stop) {
    Locations locations;
    const auto add = [&](const dlg::FileRanges& found) {
      std::ranges::move(view.locations(found), std::back_inserter(locations));
    };
    dlg::navigation::for_each_reference(view.world, mention, context.include_declaration, add, stop);
    return locations;
  };
  return at_mention<Locations>(session, params, Reach::whole_project, answer);
}

auto highlights(Session& session, const lsp::PositionParams& params) {
  const auto answer = [](const WorldView& view, const Mention& mention, const std::stop_token& /*stop*/) {
    const std::vector<dlg::navigation::Occurrence> found = dlg::navigation::highlights_of(mention);
    std::vector<dlg::Range> ranges(found.size());
    std::ranges::transform(found, ranges.begin(), &dlg::navigation::Occurrence::range);
    Highlights marks;
    for (const dlg::PositionRange range : mention.file.positions(ranges, view.world.encoding)) {
      using enum lsp::DocumentHighlightKind;
      marks.push_back({to_lsp(range), found[marks.size()].declares ? write : read});
    }
    return marks;
  };
  return at_mention<Highlights>(session, params, Reach::files_at_hand, answer);
}

}  // namespace

void bind_navigation(Session& session) {
  session.endpoint.on("textDocument/definition", session, definition);
  session.endpoint.on("textDocument/references", session, references);
  session.endpoint.on("textDocument/documentHighlight", session, highlights);
}

}  // namespace server
