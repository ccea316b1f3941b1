#include "server/editor/stories.hpp"

#include "core/world/story_start.hpp"
#include "server/editor/world_view.hpp"

namespace server {
namespace {

// Null for a story of one.
std::shared_ptr<StoryHost> whole_story_of(Session& session, const lsp::Uri& script, const dlg::Config& config) {
  const std::optional<std::string> start = dlg::story_start(config, script.key());
  if (!start) {
    return nullptr;
  }
  std::shared_ptr<StoryHost>& host = session.stories[config.editor->path];
  if (!host) {
    host = StoryHost::make(session, lsp::Uri::of_key(config.editor->path), *start);
  }
  host->start_at(*start);
  return host;
}

std::shared_ptr<StoryHost> host_for(Session& session, const lsp::Uri& uri, const Document& document) {
  if (!document.script) {
    return nullptr;
  }
  if (auto whole = whole_story_of(session, uri, document.settings.config)) {
    return whole;
  }
  return document.story && !document.story->is_whole() ? document.story : StoryHost::make(session, uri, uri.key());
}

void follow_story_edit(Session& session, const lsp::Uri& uri, Document& document) {
  if (document.is_settings || (document.script && document.edition && *document.edition == document.shape())) {
    return;
  }
  document.edition = std::make_shared<Document::Shape>(document.shape());
  const std::shared_ptr<StoryHost> before = std::exchange(document.story, host_for(session, uri, document));
  if (before) {
    before->outdate(typing_pause, &document);
  }
  if (before == document.story) {
    return;
  }
  if (document.story) {
    document.story->outdate({}, &document);
    tell_what_if(session, document, document.story->what_if_for(uri));
  } else {
    WhatIfState dropped(document.spelling, document.spelling);
    dropped.reason = "The script is too long to be read.";
    tell_what_if(session, document, dropped);
  }
}

}  // namespace

void follow_stories(Session& session, const Workspace::Changes& changes) {
  if (!changes.closed.empty() || changes.touches_closed_files || changes.suspects_disk) {
    for (const auto& [settings, host] : session.stories) {
      host->outdate(typing_pause);
    }
    // Some requests may be waiting for a script that has gone.
    session.endpoint.resume_postponed();
  }
  for (const lsp::Uri& uri : changes.files) {
    if (Document* document = session.workspace.find(uri)) {
      follow_story_edit(session, uri, *document);
    }
  }
  if (!session.endpoint.has_shut_down()) {
    return;
  }
  for (const auto& [settings, host] : session.stories) {
    host->give_up();
  }
  for (const auto& [uri, document] : session.workspace.documents()) {
    if (document.story) {
      document.story->give_up();
    }
  }
}

PendingStory pending_story(const Document& document) {
  const bool has_odds = document.story && document.settings.config.standing != dlg::Standing::unreadable;
  return has_odds ? document.story->pending(document.path, document.edition) : PendingStory();
}

ScriptAtHand script_at_hand(Session& session, const lsp::TextDocumentIdentifier& identifier) {
  const lsp::Uri uri = session.workspace.uri_of(identifier.uri);
  const Document* document = session.workspace.find_script(identifier);
  dlg::Config config;
  if (document != nullptr) {
    config = document->settings.config;
  } else if (session.workspace.find(uri) == nullptr && is_regular_file(uri)) {
    config = PendingWorld(session).now().world.files.config(uri.key());
  }
  if (config.standing == dlg::Standing::unreadable) {
    throw lsp::Error(lsp::ErrorCode::request_failed,
                     std::string(dlg::unreadable_settings) + ". Mend it first: the story depends on it.");
  }
  const std::shared_ptr<StoryHost> host = document != nullptr ? document->story : whole_story_of(session, uri, config);
  if (!host) {
    throw lsp::Error(lsp::ErrorCode::invalid_params, identifier.uri + " is not an open script, or one of a story.");
  }
  return {uri, host, host->pending(uri.key(), document != nullptr ? document->edition : nullptr)};
}

}  // namespace server
