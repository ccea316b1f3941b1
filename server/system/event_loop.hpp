#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace server {

// One thread that runs tasks in order, and others beside it where the build has any. Any thread may add a task.
class EventLoop {
 public:
  using Task = std::function<void()>;

  EventLoop();
  // Waits for the pool's running tasks, and drops all others.
  ~EventLoop();

  // Makes the calling thread the loop's, until `stop`. Only for a build with threads.
  void run();
  void stop();

  void post(Task task);
  void post_after(std::chrono::milliseconds delay, Task task);
  // For work that a client waits for.
  void post_to_pool(Task task);
  // For work that nobody asked for, which must not stand in the way of the other kind.
  void post_to_background(Task task);
  // One task at a time.
  void post_to_indexer(Task task);
  // For work that can take many seconds and much memory: one task at a time, at a low priority. Only for a build with
  // threads.
  void post_to_solver(Task task);

 private:
  struct Contexts;
  std::unique_ptr<Contexts> contexts_;
};

}  // namespace server
