#include "server/system/event_loop.hpp"

#include <list>
#include <map>

#include "server/system/log.hpp"
#include "server/wasm/slices.hpp"

namespace server {
namespace {

using SliceClock = std::chrono::steady_clock;

// What the session or a client waits for comes first.
std::list<EventLoop::Task> urgent_tasks;
std::list<EventLoop::Task> other_tasks;
std::multimap<SliceClock::time_point, EventLoop::Task> timers;
bool is_stopped = false;

}  // namespace

struct EventLoop::Contexts {};

EventLoop::EventLoop() = default;
EventLoop::~EventLoop() = default;

void EventLoop::stop() { is_stopped = true; }

void EventLoop::post(Task task) { urgent_tasks.push_back(std::move(task)); }

void EventLoop::post_after(std::chrono::milliseconds delay, Task task) {
  timers.emplace(SliceClock::now() + delay, std::move(task));
}

void EventLoop::post_to_pool(Task task) { post(std::move(task)); }

void EventLoop::post_to_background(Task task) { other_tasks.push_back(std::move(task)); }

void EventLoop::post_to_indexer(Task task) { post_to_background(std::move(task)); }

std::optional<std::chrono::milliseconds> run_slice() {
  while (!timers.empty() && timers.begin()->first <= SliceClock::now()) {
    urgent_tasks.push_back(std::move(timers.extract(timers.begin()).mapped()));
  }
  if (std::list<EventLoop::Task>& tasks = urgent_tasks.empty() ? other_tasks : urgent_tasks; !tasks.empty()) {
    const EventLoop::Task task = std::move(tasks.front());
    tasks.pop_front();
    containing_faults("A task failed", task);
  }
  if (!urgent_tasks.empty() || !other_tasks.empty()) {
    return std::chrono::milliseconds::zero();
  }
  if (timers.empty()) {
    return std::nullopt;
  }
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(timers.begin()->first - SliceClock::now());
  return std::max(wait, std::chrono::milliseconds::zero());
}

bool is_loop_stopped() { return is_stopped; }

}  // namespace server
