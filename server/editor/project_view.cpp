#include "server/editor/project_view.hpp"

#include <algorithm>

#include "server/editor/convert.hpp"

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

std::string ProjectView::uri_of(const std::string& path) const {
  const auto file = open_files.find(path);
  return file != open_files.end() ? file->second.spelling : lsp::Uri::of_key(path).text();
}

std::vector<lsp::Location> ProjectView::locations(const dlg::FileRanges& found) const {
  const std::string uri = uri_of(found.file.path);
  std::vector<lsp::Location> converted;
  for (const dlg::PositionRange range : found.file.positions(found.ranges, project.encoding)) {
    converted.push_back({uri, to_lsp(range)});
  }
  return converted;
}

std::optional<lsp::WorkspaceEdit> ProjectView::edit(std::span<const dlg::FileChange> changes) const {
  if (std::ranges::any_of(changes, &dlg::FileChange::creates) && !(client.document_changes && client.creates_files)) {
    return std::nullopt;
  }
  lsp::WorkspaceEdit edit;
  if (!client.document_changes) {
    edit.changes.emplace();
    for (const dlg::FileChange& change : changes) {
      (*edit.changes)[uri_of(change.file.path)] = text_edits(change, project.encoding);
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
    edit.document_changes->emplace_back(lsp::TextDocumentEdit{document, text_edits(change, project.encoding)});
  }
  return edit;
}

PendingProject::PendingProject(Session& session) : view_{.client = session.client} {
  view_.project.encoding = session.encoding;
  view_.project.read = [](const std::string& path) -> std::optional<std::string> {
    const std::optional<std::string> on_disk = lsp::Uri::of_key(path).file_path();
    std::error_code missing;
    if (!on_disk || !std::filesystem::is_regular_file(*on_disk, missing)) {
      return std::nullopt;
    }
    FileText file = read_file(*on_disk);
    return file.error || file.refusal ? std::nullopt : std::optional(std::move(file.text));
  };
  view_.project.exists = [](const std::string& path) {
    const std::optional<std::string> on_disk = lsp::Uri::of_key(path).file_path();
    std::error_code missing;
    return on_disk && std::filesystem::exists(std::filesystem::symlink_status(*on_disk, missing));
  };
  for (const auto& [uri, document] : session.workspace.documents()) {
    view_.open_files.emplace(uri.key(), ProjectView::OpenFile{document.spelling, document.version});
    if (document.script && !document.is_settings) {
      view_.project.open.emplace(uri.key(), document.script->snapshot());
    }
  }
}

ProjectView PendingProject::complete(const std::stop_token& /*stop*/) const { return view_; }

}  // namespace server
