#pragma once

#include <stop_token>

#include "server/system/event_loop.hpp"

namespace server {

// Work on a document that starts after a pause and is cancelled by the next edit. It belongs to the loop's thread.
// Nothing of a cancelled or destroyed job is called there again, so `Prepare` and `Finish` may refer to its owner.
class BackgroundJob {
 public:
  // On the loop: keeps the result.
  using Finish = std::function<void()>;
  // On another thread, so it owns all that it reads.
  using Work = std::function<Finish(const std::stop_token&)>;
  // On the loop, after the pause: takes snapshots. It may give no work.
  using Prepare = std::function<Work()>;

  // Cancels any earlier run.
  void restart(EventLoop& loop, std::chrono::milliseconds pause, Prepare prepare);
  void cancel();
  bool is_pausing() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace server
