#pragma once

// Which story each script belongs to. A whole story's host lasts for the session, so that its what-if outlives every
// tab. The host of a story of one goes with its document.

#include "server/editor/story_host.hpp"

namespace server {

void follow_stories(Session& session, const Workspace::Changes& changes);

// For an open script. It has nothing to show while the settings cannot be read.
PendingStory pending_story(const Document& document);

// The script that a request about a story names.
struct ScriptAtHand {
  lsp::Uri uri;
  std::shared_ptr<StoryHost> host;
  PendingStory story;
};

// It is open, or is on disk and has a whole story. Throws lsp::Error if not, or if its settings cannot be read.
ScriptAtHand script_at_hand(Session& session, const lsp::TextDocumentIdentifier& identifier);

}  // namespace server
