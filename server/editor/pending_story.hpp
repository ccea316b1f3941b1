#pragma once

// How a request on any thread waits for what a story's host finds out.

#include <mutex>

#include "core/ide/odds/story_view.hpp"

namespace server {

// How much is known of a story as it is now. After a fault, a depth is reached without what it promises.
enum class StoryDepth : std::uint8_t { nothing, what_if, scenes, details, settled };

// The host writes on it, and requests read it.
struct StoryBoard {
  struct Notice {
    StoryDepth depth = StoryDepth::settled;
    dlg::WhatIf what_if;
    std::optional<dlg::Figures> figures;
  };

  // Has the host find out more, or start afresh. From any thread.
  std::function<void(bool is_outdated)> ask = [](bool /*is_outdated*/) {};
  std::mutex mutex;
  Notice notice;
};

// A story as one script sees it. Taken on the loop when a request arrives, and used on any thread.
class PendingStory {
 public:
  // With nothing to show, and nothing to wait for.
  PendingStory() = default;
  // `edition` lasts for as long as that script's summaries do.
  PendingStory(std::shared_ptr<StoryBoard> board, std::weak_ptr<const void> edition, std::string path);

  // With as much as was solved on arrival.
  const dlg::StoryView& now() const { return first_view_; }
  // Has it solved, for later requests.
  void want() const { board_->ask(false); }
  // For a request that has found the files to differ from what was solved.
  void outdate() const { board_->ask(true); }
  // Only for deferred work, as PendingWorld::complete(). It waits through edits to other scripts, but gives what
  // there was on arrival once its own has changed.
  dlg::StoryView await(StoryDepth depth) const;

 private:
  dlg::StoryView view_of(const StoryBoard::Notice& notice) const;

  std::shared_ptr<StoryBoard> board_ = std::make_shared<StoryBoard>();
  std::weak_ptr<const void> edition_;
  std::string path_;
  StoryDepth first_depth_ = StoryDepth::settled;
  dlg::StoryView first_view_;
};

}  // namespace server
