#include "server/editor/story_keeper.hpp"

#include "protocol/types/window.hpp"
#include "server/editor/project_view.hpp"
#include "server/editor/publish.hpp"
#include "server/editor/what_if_messages.hpp"
#include "server/files/script_loader.hpp"
#include "server/system/log.hpp"

namespace server {
namespace {

// A notification in VS Code turns [text](target) into a link.
std::string without_links(std::string text) {
  for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at)) {
    text.insert(++at, " ");
  }
  return text;
}

}  // namespace

// A run of versions with the same summaries, settings and what-if.
struct PendingStory::Edition {
  // From any thread.
  std::function<void()> want;
  std::mutex mutex;
  dlg::StoryView view;
  // Nothing more will come.
  bool is_over = false;
};

struct StoryKeeper::Reading {
  // Null after a fault.
  std::shared_ptr<const dlg::IndexedStory> story;
  std::string fingerprint;
  // Why the story is without the what-if.
  std::optional<std::string> misfit;

  void read(const dlg::Project& project, const std::string& path, const dlg::Snapshot& snapshot,
            const dlg::WhatIf& what_if, const std::stop_token& stop) {
    const auto& settings = snapshot.config.editor;
    const dlg::NamedScript script{name_in_story(*settings, path), path, snapshot};
    const auto read_under = [&](const dlg::WhatIf& supposed) {
      dlg::ScriptInFlow found = dlg::flow_around(script, supposed, story_finder(project, settings), stop);
      story = std::make_shared<dlg::IndexedStory>(std::move(found.flow), supposed, found.script);
    };
    try {
      read_under(what_if);
    } catch (const dlg::WhatIfMistake& mistake) {
      misfit = mistake.what();
      read_under({});
    }
    fingerprint = story->story.fingerprint();
  }
};

dlg::StoryView PendingStory::now() const {
  const std::lock_guard lock(edition_->mutex);
  return edition_->view;
}

void PendingStory::want() const { edition_->want(); }

dlg::StoryView PendingStory::await(Depth depth) const {
  const std::lock_guard lock(edition_->mutex);
  if (edition_->is_over || (depth == Depth::scenes && edition_->view.solved)) {
    return edition_->view;
  }
  want();
  throw lsp::Postponed{};
}

void StoryKeeper::follow(const Document& document) {
  if (!document.script) {
    give_up();
    snapshot_.reset();
    drop_what_if("The script is too long to be read.");
    return;
  }
  if (!snapshot_ || document.shape() != shape_) {
    shape_ = document.shape();
    snapshot_ = document.script->snapshot();
    begin_edition(typing_pause);
  }
}

void StoryKeeper::outdate() {
  if (!snapshot_ || !snapshot_->config.editor->start || !(is_wanted_ || refreshing_.is_pausing())) {
    return;
  }
  is_wanted_ = false;
  begin_edition({});
  // One that is over may well serve again.
  if (solve_ && !solve_->is_over()) {
    solve_.reset();
  }
  refreshing_.restart(session_.loop, typing_pause, [this] {
    request_odds_refreshes(session_);
    return BackgroundJob::Work();
  });
}

void StoryKeeper::suppose(dlg::WhatIf what_if) {
  if (what_if != what_if_) {
    what_if_ = std::move(what_if);
    is_wanted_ = true;
    begin_edition({});
    announce_what_if(std::nullopt);
  }
}

void StoryKeeper::want() {
  if (snapshot_ && !std::exchange(is_wanted_, true)) {
    read_after({});
  }
}

void StoryKeeper::give_up() {
  end_edition();
  refreshing_.cancel();
  solve_.reset();
}

void StoryKeeper::begin_edition(std::chrono::milliseconds pause) {
  const bool was_read = story_ != nullptr;
  end_edition();
  if (was_read) {
    // Freeing a long story is no work for a keystroke.
    session_.loop.post_to_background([outdated = std::move(edition_)] {});
  }
  edition_ = std::make_shared<PendingStory::Edition>();
  edition_->view.what_if = what_if_;
  edition_->want = [&loop = session_.loop, weak = weak_from_this()] {
    loop.post([weak] {
      if (const auto keeper = weak.lock()) {
        keeper->want();
      }
    });
  };
  if (is_wanted_) {
    read_after(pause);
  }
}

void StoryKeeper::end_edition() {
  reading_.cancel();
  if (!edition_) {
    return;
  }
  std::unique_lock lock(edition_->mutex);
  const bool had_ended = std::exchange(edition_->is_over, true);
  lock.unlock();
  if (!had_ended) {
    session_.endpoint.resume_postponed();
  }
  story_.reset();
}

void StoryKeeper::read_after(std::chrono::milliseconds pause) {
  reading_.restart(session_.loop, pause, [this]() -> BackgroundJob::Work {
    return [this, project = PendingProject(session_).now().project, path = lsp::Uri(uri_).key(), snapshot = *snapshot_,
            what_if = what_if_](const std::stop_token& stop) {
      Reading reading;
      containing_faults(story_failure, [&] { reading.read(project, path, snapshot, what_if, stop); });
      return [this, reading = std::move(reading)] { take_reading(reading); };
    };
  });
}

void StoryKeeper::take_reading(const Reading& reading) {
  if (!reading.story || session_.endpoint.has_shut_down()) {
    give_up();
    return;
  }
  story_ = reading.story;
  if (reading.misfit) {
    drop_what_if(*reading.misfit);
  }
  solve_ = solve_for(reading.fingerprint);
  share();
}

std::shared_ptr<StorySolve> StoryKeeper::solve_for(const std::string& fingerprint) {
  for (const auto& [uri, document] : session_.workspace.documents()) {
    if (document.story && document.story->solve_ && document.story->solve_->fingerprint() == fingerprint) {
      return document.story->solve_;
    }
  }
  log(LogLevel::debug, "Solving " + uri_);
  const auto share_with_all = [&workspace = session_.workspace](const StorySolve& solve) {
    for (const auto& [uri, document] : workspace.documents()) {
      if (document.story && document.story->solve_.get() == &solve) {
        document.story->share();
      }
    }
  };
  return std::make_shared<StorySolve>(session_.loop, story_, fingerprint, share_with_all);
}

void StoryKeeper::share() {
  if (!story_) {
    return;
  }
  std::unique_lock lock(edition_->mutex);
  edition_->view = {what_if_, solve_->odds() ? std::optional(dlg::SolvedStory{story_, solve_->odds()}) : std::nullopt};
  edition_->is_over = solve_->is_over();
  lock.unlock();
  session_.endpoint.resume_postponed();
}

void StoryKeeper::drop_what_if(const std::string& reason) {
  if (std::exchange(what_if_, {}) != dlg::WhatIf{}) {
    announce_what_if(reason);
    session_.endpoint.notify(
        "window/showMessage",
        lsp::ShowMessageParams{lsp::MessageType::warning,
                               without_links("The what-if no longer fits, so it is off. " + reason)});
  }
}

void StoryKeeper::announce_what_if(std::optional<std::string> reason) {
  WhatIfState state(uri_, what_if_);
  state.reason = std::move(reason);
  session_.endpoint.notify("dialoguedown/whatIfChanged", state);
  request_odds_refreshes(session_);
}

StoryKeeper& story_of(Session& session, Document& document) {
  if (!document.story) {
    document.story = std::make_shared<StoryKeeper>(session, document.spelling);
  }
  document.story->follow(document);
  return *document.story;
}

}  // namespace server
