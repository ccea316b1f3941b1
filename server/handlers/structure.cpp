#include "protocol/types/structure.hpp"

#include "core/ide/structure/document_links.hpp"
#include "core/ide/structure/outline.hpp"
#include "core/ide/structure/regions.hpp"
#include "core/ide/structure/scene_search.hpp"
#include "server/convert/places.hpp"
#include "server/editor/world_view.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using Symbols = std::vector<lsp::SymbolInformation>;
using Outline = std::variant<std::vector<lsp::DocumentSymbol>, Symbols>;
using Folds = std::vector<lsp::FoldingRange>;
using Selections = std::vector<lsp::SelectionRange>;
using Links = std::vector<lsp::DocumentLink>;

std::vector<lsp::DocumentSymbol> nested_symbols(const dlg::Snapshot& snapshot, dlg::Encoding encoding) {
  dlg::PositionMap headings(snapshot, encoding);
  dlg::PositionMap ends(snapshot, encoding);
  std::vector<lsp::DocumentSymbol> roots;
  for (dlg::Section& section : dlg::outline(snapshot)) {
    std::vector<lsp::DocumentSymbol>* siblings = &roots;
    for (std::size_t depth = 0; depth < section.depth; ++depth) {
      siblings = &siblings->back().children;
    }
    const lsp::Range heading = to_lsp(headings.positions(section.heading));
    siblings->push_back({.name = std::move(section.title),
                         .detail = section.anchor.empty() ? "" : "#" + section.anchor,
                         .range = {heading.start, to_lsp(ends.position(section.whole.end))},
                         .selection_range = heading});
  }
  return roots;
}

// Headings have six levels, which bounds the depth.
void flatten(const std::vector<lsp::DocumentSymbol>& symbols, const std::string& uri,
             const std::optional<std::string>& container, Symbols& flat) {
  for (const lsp::DocumentSymbol& symbol : symbols) {
    flat.push_back({symbol.name, symbol.kind, {uri, symbol.range}, container});
    flatten(symbol.children, uri, symbol.name, flat);
  }
}

lsp::Deferred<Outline> document_symbols(Session& session, const lsp::DocumentParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  return {[snapshot = document->script->snapshot(), uri = document->spelling, encoding = session.encoding,
           nests = session.client.nested_symbols](const std::stop_token& /*stop*/) -> Outline {
    if (nests) {
      return nested_symbols(snapshot, encoding);
    }
    Symbols flat;
    flatten(nested_symbols(snapshot, encoding), uri, std::nullopt, flat);
    return flat;
  }};
}

lsp::Deferred<Symbols> workspace_symbols(Session& session, const lsp::WorkspaceSymbolParams& params) {
  return {[pending = PendingWorld(session), query = params.query](const std::stop_token& stop) {
    const WorldView view = pending.complete(stop);
    Symbols symbols;
    for (dlg::FoundScene& found : dlg::search_scenes(view.world, query)) {
      symbols.push_back({.name = std::move(found.scene.title),
                         .location = {view.uri_of(found.path), to_lsp(found.scene.heading)},
                         .container_name = found.path.substr(found.path.rfind('/') + 1)});
    }
    return symbols;
  }};
}

lsp::Deferred<Folds> folding_ranges(Session& session, const lsp::DocumentParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  return {[snapshot = document->script->snapshot()](const std::stop_token& stop) {
    Folds folds;
    for (const dlg::Fold& fold : dlg::folds_of(snapshot, dlg::regions_of(snapshot, stop))) {
      folds.push_back(
          {fold.first_line, fold.last_line, fold.is_comment ? std::optional<std::string>("comment") : std::nullopt});
    }
    return folds;
  }};
}

lsp::Deferred<Selections> selection_ranges(Session& session, const lsp::SelectionRangeParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  return {[snapshot = document->script->snapshot(), cursors = params.positions,
           encoding = session.encoding](const std::stop_token& stop) {
    const std::vector<dlg::Region> regions = dlg::regions_of(snapshot, stop);
    dlg::PositionMap positions(snapshot, encoding);
    Selections selections;
    for (auto cursor = cursors.begin(); cursor != cursors.end() && !stop.stop_requested(); ++cursor) {
      lsp::SelectionRange& selection = selections.emplace_back();
      for (const dlg::Range range :
           dlg::selections_at(snapshot, regions, snapshot.offset(from_lsp(*cursor), encoding))) {
        selection.ranges.push_back(to_lsp(positions.positions(range)));
      }
    }
    return selections;
  }};
}

lsp::Deferred<Links> document_links(Session& session, const lsp::DocumentParams& params) {
  if (session.workspace.find_script(params.text_document) == nullptr) {
    return {};
  }
  return {[pending = PendingWorld(session),
           path = session.workspace.uri_of(params.text_document.uri).key()](const std::stop_token& stop) {
    const WorldView& view = pending.now();
    const dlg::Viewpoint from{view.world, path};
    dlg::PositionMap positions(from.snapshot(), view.world.encoding);
    Links links;
    for (const dlg::DocumentLink& link : dlg::document_links(from, stop)) {
      const std::string line = link.line ? "#L" + std::to_string(*link.line + 1) : "";
      links.push_back({to_lsp(positions.positions(link.range)),
                       link.is_address ? lsp::as_uri(link.destination) : view.uri_of(link.destination) + line});
    }
    return links;
  }};
}

}  // namespace

void bind_structure(Session& session) {
  session.endpoint.on("textDocument/documentSymbol", session, document_symbols);
  session.endpoint.on("workspace/symbol", session, workspace_symbols);
  session.endpoint.on("textDocument/foldingRange", session, folding_ranges);
  session.endpoint.on("textDocument/selectionRange", session, selection_ranges);
  session.endpoint.on("textDocument/documentLink", session, document_links);
}

}  // namespace server
