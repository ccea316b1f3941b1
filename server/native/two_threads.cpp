#include "server/system/two_threads.hpp"

#include <atomic>
#include <future>
#include <thread>

#include "server/native/threads_and_pipes.hpp"
#include "server/system/log.hpp"

namespace server {

std::size_t files_per_step() { return 32; }

void on_two_threads(std::size_t count, std::string_view failure, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t i = next++; i < count; i = next++) {
      containing_faults(failure, [&] { work(i); });
    }
  };
  std::jthread second;
  if (count > 1) {
    second = std::jthread([&] {
      platform::lower_thread_priority();
      take_turns();
    });
  }
  take_turns();
}

void side_by_side(const std::function<void()>& first, const std::function<void()>& second) {
  std::future<void> other = std::async(second);
  first();
  other.get();
}

}  // namespace server
