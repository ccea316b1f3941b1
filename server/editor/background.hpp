#pragma once

// What happens off the keystroke path. After a pause in typing, a script goes to the indexer, which names the open
// scripts that this affects, the script itself among them. Each of those then has its background lints found anew.

#include "server/editor/session.hpp"

namespace server {

void start_indexing(Session& session);
void change_roots(Session& session, const std::vector<lsp::WorkspaceFolder>& added,
                  const std::vector<lsp::WorkspaceFolder>& removed);
void follow_in_background(Session& session, const Workspace::Changes& changes);

}  // namespace server
