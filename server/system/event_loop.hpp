#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace server {

// One thread that runs tasks in order, and a pool beside it. Any thread may add a task.
class EventLoop {
 public:
  using Task = std::function<void()>;

  EventLoop();
  // Waits for the pool's running tasks, and drops all others.
  ~EventLoop();

  // Makes the calling thread the loop's, until `stop`.
  void run();
  void stop();

  void post(Task task);
  void post_after(std::chrono::milliseconds delay, Task task);
  void post_to_pool(Task task);

 private:
  struct Contexts;
  std::unique_ptr<Contexts> contexts_;
};

}  // namespace server
