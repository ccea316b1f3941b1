#pragma once

// The project as a request sees it, on any thread.

#include <stop_token>

#include "core/world/source_file.hpp"
#include "core/world/world.hpp"
#include "protocol/types/edits.hpp"
#include "server/editor/session.hpp"

namespace server {

struct WorldView {
  struct OpenFile {
    std::string spelling;
    std::int32_t version = 0;
  };

  dlg::World world;
  lsp::ClientCapabilities client;
  // It goes with the index.
  std::shared_ptr<const dlg::Linter> linter;
  // Scripts and settings files, by path.
  std::map<std::string, OpenFile> open_files;

  // In the client's spelling, where that is known.
  std::string uri_of(const std::string& path) const;
  std::vector<lsp::Location> locations(const dlg::FileRanges& found) const;
  // Nothing if a file is to be created or moved, and the client cannot do that.
  std::optional<lsp::WorkspaceEdit> edit(std::span<const dlg::FileChange> changes) const;
};

// Taken on the loop when a request arrives, and opened on the pool.
class PendingWorld {
 public:
  explicit PendingWorld(Session& session);

  // With as much of the index as there was.
  const WorldView& now() const { return view_; }
  // With an index of all that had happened by then. Only for deferred work, and before it has any effect: until
  // that index is there, this throws lsp::Postponed, and the work runs again later.
  WorldView complete(const std::stop_token& stop) const;

 private:
  WorldView view_;
  std::shared_ptr<const SharedIndex> index_;
  std::uint64_t orders_;
};

}  // namespace server
