#include "protocol/types/workspace.hpp"

#include "server/editor/background.hpp"
#include "server/files/spellings.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

void did_change_watched_files(Session& session, const lsp::DidChangeWatchedFilesParams& params) {
  // An event may name a folder above a settings file, and open scripts have few places to look, so we look at all.
  session.workspace.reread_settings();
  session.workspace.follow_respellings();
  Spellings spellings;
  std::vector<lsp::Uri> places;
  for (const lsp::FileEvent& event : params.changes) {
    session.workspace.note_change_on_disk(places.emplace_back(spellings.in_folder_on_disk(lsp::Uri(event.uri))));
  }
  session.indexer.order([places](ProjectIndex& index) {
    for (const lsp::Uri& place : places) {
      index.suspect(place);
    }
  });
}

void did_change_folders(Session& session, const lsp::DidChangeWorkspaceFoldersParams& params) {
  change_roots(session, params.event.added, params.event.removed);
}

}  // namespace

void bind_workspace(Session& session) {
  session.endpoint.on("workspace/didChangeWatchedFiles", session, did_change_watched_files);
  session.endpoint.on("workspace/didChangeWorkspaceFolders", session, did_change_folders);
}

}  // namespace server
