#pragma once

#include <functional>
#include <map>

#include "protocol/client_capabilities.hpp"
#include "protocol/endpoint.hpp"
#include "server/editor/workspace.hpp"

namespace server {

// All that a handler works with. It belongs to the loop's thread: deferred work takes copies, and never the session.
struct Session {
  lsp::Endpoint& endpoint;
  // Ends the session once that process has gone.
  std::function<void(int id)> watch_process;

  lsp::ClientCapabilities client;
  dlg::Encoding encoding = dlg::Encoding::utf16;
  Workspace workspace;
  // The files whose last list of diagnostics needs replacing when they go, and the URI that it was sent under.
  std::map<lsp::Uri, std::string> published;
};

}  // namespace server
