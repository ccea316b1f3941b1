#include "server/editor/world_view.hpp"

#include <algorithm>

#include "server/convert/places.hpp"
#include "server/files/disk_world.hpp"

namespace server {
namespace {

std::vector<lsp::TextEdit> text_edits(const dlg::FileChange& change, dlg::Encoding encoding) {
  std::vector<dlg::Range> ranges(change.edits.size());
  std::ranges::transform(change.edits, ranges.begin(), &dlg::TextEdit::range);
  std::vector<lsp::TextEdit> edits;
  for (const dlg::PositionRange range : change.file.positions(ranges, encoding)) {
    edits.push_back({to_lsp(range), change.edits[edits.size()].text});
  }
  return edits;
}

}  // namespace

std::string WorldView::uri_of(const std::string& path) const {
  const auto file = open_files.find(path);
  return file != open_files.end() ? file->second.spelling : lsp::Uri::of_key(path).text();
}

std::vector<lsp::Location> WorldView::locations(const dlg::FileRanges& found) const {
  const std::string uri = uri_of(found.file.path);
  std::vector<lsp::Location> converted;
  for (const dlg::PositionRange range : found.file.positions(found.ranges, world.encoding)) {
    converted.push_back({uri, to_lsp(range)});
  }
  return converted;
}

std::optional<lsp::WorkspaceEdit> WorldView::edit(std::span<const dlg::FileChange> changes) const {
  const auto is_possible = [&](const dlg::FileChange& change) {
    return (!change.creates || client.creates_files) && (change.moves_to.empty() || client.renames_files);
  };
  if (!std::ranges::all_of(changes, is_possible)) {
    return std::nullopt;
  }
  lsp::WorkspaceEdit edit;
  if (!client.document_changes) {
    edit.changes.emplace();
    for (const dlg::FileChange& change : changes) {
      (*edit.changes)[uri_of(change.file.path)] = text_edits(change, world.encoding);
    }
    return edit;
  }
  edit.document_changes.emplace();
  for (const dlg::FileChange& change : changes) {
    lsp::EditedDocument document{uri_of(change.file.path)};
    if (const auto file = open_files.find(change.file.path); file != open_files.end()) {
      document.version.value = file->second.version;
    }
    if (change.creates) {
      edit.document_changes->emplace_back(lsp::CreateFile{document.uri});
    }
    edit.document_changes->emplace_back(lsp::TextDocumentEdit{document, text_edits(change, world.encoding)});
    if (!change.moves_to.empty()) {
      edit.document_changes->emplace_back(lsp::RenameFile{document.uri, uri_of(change.moves_to)});
    }
  }
  return edit;
}

PendingWorld::PendingWorld(Session& session)
    : view_{disk_world(session.encoding, session.workspace.settings().meanings()), session.client},
      index_(session.indexer.shared()),
      orders_(session.indexer.orders_given()) {
  const SharedIndex::Version latest = index_->get();
  view_.world.indexed = latest.scripts;
  view_.linter = latest.linter;
  std::map<std::string, dlg::Snapshot, std::less<>> open_settings;
  for (const auto& [uri, document] : session.workspace.documents()) {
    view_.open_files.emplace(uri.key(), WorldView::OpenFile{document.spelling, document.version});
    if (document.script) {
      (document.is_settings ? open_settings : view_.world.open).emplace(uri.key(), document.script->snapshot());
    }
  }
  // An edit to a settings file must fit its buffer.
  view_.world.files.read = [buffers = std::move(open_settings),
                            from_disk = view_.world.files.read](const std::string& path) {
    const auto buffer = buffers.find(path);
    return buffer != buffers.end() ? buffer->second.text() : from_disk(path);
  };
}

WorldView PendingWorld::complete(const std::stop_token& stop) const {
  SharedIndex::Version latest = index_->get();
  if (latest.orders < orders_ && !stop.stop_requested()) {
    throw lsp::Postponed{};
  }
  WorldView view = view_;
  view.world.indexed = std::move(latest.scripts);
  view.linter = std::move(latest.linter);
  return view;
}

}  // namespace server
