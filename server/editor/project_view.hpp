#pragma once

// The project as a request sees it, on any thread.

#include <stop_token>

#include "core/project/project.hpp"
#include "core/project/source_file.hpp"
#include "protocol/types/edits.hpp"
#include "server/editor/session.hpp"

namespace server {

struct ProjectView {
  struct OpenFile {
    std::string spelling;
    std::int32_t version = 0;
  };

  dlg::Project project;
  lsp::ClientCapabilities client;
  // Scripts and settings files, by path.
  std::map<std::string, OpenFile> open_files;

  // In the client's spelling, where that is known.
  std::string uri_of(const std::string& path) const;
  std::vector<lsp::Location> locations(const dlg::FileRanges& found) const;
  // Nothing if a file is to be created and the client cannot do that.
  std::optional<lsp::WorkspaceEdit> edit(std::span<const dlg::FileChange> changes) const;
};

// Taken on the loop when a request arrives, and opened on the pool.
class PendingProject {
 public:
  explicit PendingProject(Session& session);

  // With as much of the index as there was.
  const ProjectView& now() const { return view_; }
  // With an index of all that had happened by then. Only for deferred work, and before it has any effect: until
  // that index is there, this throws lsp::Postponed, and the work runs again later.
  ProjectView complete(const std::stop_token& stop) const;

 private:
  ProjectView view_;
  std::shared_ptr<const SharedIndex> index_;
  std::uint64_t orders_;
};

}  // namespace server
