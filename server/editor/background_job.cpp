#include "server/editor/background_job.hpp"

#include <utility>

#include "core/analysis/solver/budget.hpp"
#include "server/system/log.hpp"

namespace server {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view job_failure = "A background check failed";

}  // namespace

struct BackgroundJob::State : std::enable_shared_from_this<State> {
  explicit State(EventLoop& owner) : loop(owner) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { running.request_stop(); }

  // A keystroke only moves `due`, and the one timer that is set sets the next.
  void set_timer() {
    timer_due = due;
    loop.post_after(std::chrono::ceil<std::chrono::milliseconds>(due - Clock::now()),
                    [weak = weak_from_this(), at = due] {
                      if (const auto state = weak.lock(); state && state->timer_due == at) {
                        state->ring();
                      }
                    });
  }

  void ring() {
    timer_due = Clock::time_point::max();
    if (prepare && Clock::now() < due) {
      set_timer();
    } else if (prepare) {
      containing_faults(job_failure, [this] { start(std::exchange(prepare, {})()); });
    }
  }

  void start(Work work) {
    if (!work) {
      return;
    }
    running = {};
    loop.post_to_background([&owner = loop, work = std::move(work), stop = running.get_token()] {
      containing_faults(job_failure, [&] {
        try {
          if (!stop.stop_requested()) {
            owner.post([finish = work(stop), stop] { conclude(finish, stop); });
          }
        } catch (const dlg::Stopped&) {
          log(LogLevel::trace, "A background check was cancelled.");
        }
      });
    });
  }

  static void conclude(const Finish& finish, const std::stop_token& stop) {
    if (finish && !stop.stop_requested()) {
      containing_faults(job_failure, finish);
    }
  }

  EventLoop& loop;
  Prepare prepare;
  Clock::time_point due;
  Clock::time_point timer_due = Clock::time_point::max();
  std::stop_source running{std::nostopstate};
};

void BackgroundJob::restart(EventLoop& loop, std::chrono::milliseconds pause, Prepare prepare) {
  cancel();
  if (!state_) {
    state_ = std::make_shared<State>(loop);
  }
  state_->prepare = std::move(prepare);
  state_->due = Clock::now() + pause;
  if (state_->due < state_->timer_due) {
    state_->set_timer();
  }
}

void BackgroundJob::cancel() {
  if (state_) {
    state_->prepare = {};
    state_->running.request_stop();
  }
}

bool BackgroundJob::is_pausing() const { return state_ && state_->prepare; }

}  // namespace server
