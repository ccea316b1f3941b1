#pragma once

#include "server/editor/session.hpp"

namespace server {

// Tells the client what the notifications since the last call have changed.
Workspace::Changes publish_changes(Session& session);

// An open document, or a settings file.
void publish(Session& session, const lsp::Uri& uri);
// Unless the editor's own text or settings have more recent ones.
void publish(Session& session, FileReport report);

// Something other than an edit has changed what an open script means.
void request_refreshes(Session& session);
// The same for a change that can alter the odds of a story.
void request_odds_refreshes(Session& session);

}  // namespace server
