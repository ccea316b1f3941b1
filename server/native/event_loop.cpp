#include "server/system/event_loop.hpp"

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/thread_pool.hpp>

#include "server/native/threads_and_pipes.hpp"

namespace server {
namespace {

void post_yielding(asio::thread_pool& pool, EventLoop::Task task) {
  asio::post(pool, [task = std::move(task)] {
    platform::yield_to_other_threads();
    task();
  });
}

}  // namespace

struct EventLoop::Contexts {
  // With two, one long task holds up no short one.
  static constexpr std::size_t pool_threads = 2;

  asio::io_context loop;
  asio::thread_pool pool{pool_threads};
  asio::thread_pool background{pool_threads};
  asio::thread_pool indexer{1};
  asio::thread_pool solver{1};
};

EventLoop::EventLoop() : contexts_(std::make_unique<Contexts>()) { post_to_solver(platform::lower_thread_priority); }

EventLoop::~EventLoop() {
  for (asio::thread_pool* pool : {&contexts_->pool, &contexts_->background, &contexts_->indexer, &contexts_->solver}) {
    pool->stop();
    pool->join();
  }
}

void EventLoop::run() {
  const auto keep_running = asio::make_work_guard(contexts_->loop);
  contexts_->loop.run();
}

void EventLoop::stop() { contexts_->loop.stop(); }

void EventLoop::post(Task task) { asio::post(contexts_->loop, std::move(task)); }

void EventLoop::post_after(std::chrono::milliseconds delay, Task task) {
  const auto timer = std::make_shared<asio::steady_timer>(contexts_->loop, delay);
  timer->async_wait([timer, task = std::move(task)](const asio::error_code& /*never_cancelled*/) { task(); });
}

void EventLoop::post_to_pool(Task task) { post_yielding(contexts_->pool, std::move(task)); }

void EventLoop::post_to_background(Task task) { post_yielding(contexts_->background, std::move(task)); }

void EventLoop::post_to_indexer(Task task) { post_yielding(contexts_->indexer, std::move(task)); }

void EventLoop::post_to_solver(Task task) { post_yielding(contexts_->solver, std::move(task)); }

}  // namespace server
