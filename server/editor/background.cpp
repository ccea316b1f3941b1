#include "server/editor/background.hpp"

#include "server/editor/publish.hpp"
#include "server/editor/stories.hpp"
#include "server/files/disk_world.hpp"
#include "server/files/spellings.hpp"

namespace server {
namespace {

void take_lints(Session& session, const lsp::Uri& uri, Document& document, const dlg::KeptLints& found) {
  const bool is_unedited = std::exchange(document.linted_version, document.version) == document.version;
  if (found == document.lints || session.endpoint.has_shut_down()) {
    return;
  }
  document.lints = found;
  publish(session, uri);
  if (is_unedited) {
    request_refreshes(session);
  }
}

void start_lints(Session& session, const lsp::Uri& uri, Document& document) {
  const auto prepare = [&session, uri, &document]() -> BackgroundJob::Work {
    const SharedIndex::Version index = session.indexer.shared()->get();
    dlg::World world = disk_world(session.encoding, session.workspace.settings().meanings());
    world.indexed = index.scripts;
    world.open.emplace(uri.key(), document.script->snapshot());
    return [&session, uri, &document, world, linter = index.linter](const std::stop_token& stop) {
      dlg::KeptLints found =
          dlg::keep_lints(linter->lints_of(world, uri.key(), *world.model(uri.key()), stop), max_published_diagnostics);
      return [&session, uri, &document, found = std::move(found)] { take_lints(session, uri, document, found); };
    };
  };
  document.linting.restart(session.loop, {}, prepare);
}

void hand_to_index(Session& session, const lsp::Uri& uri, Document& document) {
  const auto snapshot = document.script ? std::optional(document.script->snapshot()) : std::nullopt;
  if (!document.is_settings) {
    session.indexer.order([uri, snapshot](ProjectIndex& index) { index.set_script_buffer(uri, snapshot); });
  } else if (snapshot) {
    session.indexer.order([uri, snapshot](ProjectIndex& index) { index.set_settings_buffer(uri, snapshot->text()); });
  }
  document.indexed_at = session.indexer.orders_given();
}

void follow_edit(Session& session, const lsp::Uri& uri, Document& document) {
  document.linting.cancel();
  // The index must stop reading a new document's file, and a request may need what a settings file says at once.
  if (document.indexed_at == 0 || document.is_settings) {
    hand_to_index(session, uri, document);
    return;
  }
  document.indexing.restart(session.loop, typing_pause, [&session, uri, &document] {
    hand_to_index(session, uri, document);
    return BackgroundJob::Work();
  });
}

void take_news(Session& session, Indexer::News news) {
  if (session.endpoint.has_shut_down()) {
    return;
  }
  for (FileReport& report : news.reports) {
    publish(session, std::move(report));
  }
  for (const std::string& path : news.outdated_buffers) {
    const lsp::Uri uri = lsp::Uri::of_key(path);
    // A story's lints have the places of the version that the indexer has. If that is behind, there is more to come.
    if (Document* document = session.workspace.find(uri); document != nullptr && document->script &&
                                                          !document->indexing.is_pausing() &&
                                                          document->indexed_at <= news.orders) {
      start_lints(session, uri, *document);
    }
  }
  if (news.orders >= session.orders_in_progress) {
    session.indexing_progress.report(news.steps_left);
  }
}

std::vector<lsp::Uri> folders_on_disk(const std::vector<lsp::WorkspaceFolder>& folders) {
  std::vector<lsp::Uri> uris;
  for (const lsp::WorkspaceFolder& folder : folders) {
    if (const lsp::Uri uri(folder.uri); platform::has_files_at(uri)) {
      uris.push_back(Spellings().on_disk(uri));
    }
  }
  return uris;
}

}  // namespace

void start_indexing(Session& session) {
  session.indexer.start(session.loop, {session.client, session.encoding}, [&session](Indexer::News news) {
    if (news.has_shared) {
      session.endpoint.resume_postponed();
    }
    session.loop.post([&session, news = std::move(news)]() mutable { take_news(session, std::move(news)); });
  });
}

void change_roots(Session& session, const std::vector<lsp::WorkspaceFolder>& added,
                  const std::vector<lsp::WorkspaceFolder>& removed) {
  const std::vector<lsp::Uri> come = folders_on_disk(added);
  session.indexer.order(
      [come, gone = folders_on_disk(removed)](ProjectIndex& index) { index.change_roots(come, gone); });
  if (!come.empty() && session.client.progress) {
    session.orders_in_progress = session.indexer.orders_given();
    session.indexing_progress.begin();
  }
}

void follow_in_background(Session& session, const Workspace::Changes& changes) {
  follow_stories(session, changes);
  for (const lsp::Uri& uri : changes.closed) {
    if (session.workspace.find(uri) == nullptr) {
      session.indexer.order([uri](ProjectIndex& index) { index.close_buffer(uri); });
    }
  }
  for (const lsp::Uri& uri : changes.files) {
    if (Document* document = session.workspace.find(uri)) {
      follow_edit(session, uri, *document);
    }
  }
  if (changes.suspects_disk) {
    session.indexer.order(&ProjectIndex::suspect_all);
  }
}

}  // namespace server
