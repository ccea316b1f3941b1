#pragma once

#include <functional>
#include <map>

#include "protocol/client_capabilities.hpp"
#include "protocol/endpoint.hpp"
#include "protocol/types/workspace.hpp"
#include "server/editor/progress.hpp"
#include "server/editor/workspace.hpp"
#include "server/index/indexer.hpp"

namespace server {

// All that a handler works with. It belongs to the loop's thread: deferred work takes copies, and never the session.
struct Session {
  lsp::Endpoint& endpoint;
  EventLoop& loop;
  // Ends the session once that process has gone.
  std::function<void(int id)> watch_process;

  lsp::ClientCapabilities client;
  dlg::Encoding encoding = dlg::Encoding::utf16;
  // The client's commands that play from a scene and to one, if it has them.
  std::string play_command;
  std::string play_to_command;
  Workspace workspace;
  // The whole stories, by the path of their settings.
  std::map<std::string, std::shared_ptr<StoryHost>> stories;
  // The files whose last list of diagnostics needs replacing when they go, and the URI that it was sent under.
  std::map<lsp::Uri, std::string> published;
  // What the index last found in each settings file. For one that an open script uses, only the examination counts.
  std::map<lsp::Uri, FileReport> settings_reports;

  // From `initialize`, until `initialized` lets us tell the client that they are being indexed.
  std::vector<lsp::WorkspaceFolder> first_roots;
  Progress indexing_progress{endpoint, "Indexing dialogue scripts"};
  // The progress lasts until the indexer has done the work of this many orders.
  std::uint64_t orders_in_progress = 0;
  Indexer indexer;
};

}  // namespace server
