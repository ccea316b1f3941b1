#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "core/ide/odds/solved_story.hpp"
#include "server/system/event_loop.hpp"

namespace server {

constexpr std::string_view story_failure = "A story could not be solved";

// The solving of one story, which all its open scripts share. It belongs to the loop's thread, and stops when it goes.
class StorySolve {
 public:
  using Listener = std::function<void(const StorySolve&)>;

  // `listener` is called on the loop whenever there is more to know.
  StorySolve(EventLoop& loop, std::shared_ptr<const dlg::IndexedStory> index, std::string fingerprint,
             Listener listener);
  StorySolve(const StorySolve&) = delete;
  StorySolve& operator=(const StorySolve&) = delete;
  ~StorySolve() { stop_.request_stop(); }

  const std::string& fingerprint() const { return fingerprint_; }
  // Null until the scenes are solved.
  const std::shared_ptr<const dlg::StoryOdds>& odds() const { return odds_; }
  bool is_over() const { return is_over_; }

 private:
  std::string fingerprint_;
  Listener listener_;
  std::stop_source stop_;
  std::shared_ptr<const dlg::StoryOdds> odds_;
  bool is_over_ = false;
};

}  // namespace server
