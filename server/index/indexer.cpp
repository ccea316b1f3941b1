#include "server/index/indexer.hpp"

#include "server/system/log.hpp"
#include "server/system/platform.hpp"

namespace server {
namespace {

// How often progress is told while scripts are read.
constexpr std::size_t steps_per_news = 4;

}  // namespace

SharedIndex::Version SharedIndex::get() const {
  const std::lock_guard lock(mutex_);
  return version_;
}

void SharedIndex::set(Version version) {
  const std::lock_guard lock(mutex_);
  // The old one is freed after the lock.
  std::swap(version_, version);
}

void Indexer::start(Audience audience, Listener listener) {
  if (thread_.joinable()) {
    return;
  }
  listener_ = std::move(listener);
  thread_ = std::jthread([this, audience = std::move(audience)](const std::stop_token& stop) {
    platform::yield_to_other_threads();
    ProjectIndex index(audience);
    run(index, stop);
  });
}

void Indexer::order(Order order) {
  ++orders_given_;
  const std::lock_guard lock(mutex_);
  orders_.push_back(std::move(order));
  review_.request_stop();
  ordered_.notify_one();
}

void Indexer::run(ProjectIndex& index, const std::stop_token& stop) {
  for (std::size_t steps = 1; !stop.stop_requested(); ++steps) {
    take_orders(index, stop);
    containing_faults("A script could not be indexed", [&] { take_step(index, stop); });
    const std::size_t steps_left = index.steps_left() + (owes_index_ ? 1 : 0);
    if (news_.has_shared || !news_.reports.empty() || steps_left == 0 || steps % steps_per_news == 0) {
      news_.orders = orders_taken_;
      news_.steps_left = steps_left;
      listener_(std::exchange(news_, {}));
    }
  }
}

// Waits for some, if there is nothing else to do.
void Indexer::take_orders(ProjectIndex& index, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  ordered_.wait(lock, stop, [&] { return !orders_.empty() || owes_index_ || index.steps_left() > 0; });
  const std::vector<Order> orders = std::exchange(orders_, {});
  review_ = {};
  lock.unlock();
  if (orders.empty()) {
    return;
  }
  for (const Order& order : orders) {
    containing_faults("The index missed a change", [&] { order(index); });
  }
  containing_faults("The workspace could not be searched", [&] { index.look(stop); });
  orders_taken_ += orders.size();
  owes_index_ = true;
}

void Indexer::take_step(ProjectIndex& index, const std::stop_token& stop) {
  if (index.has_unread()) {
    owes_index_ = true;
    index.read_next();
  } else if (std::exchange(owes_index_, false)) {
    shared_->set({orders_taken_, index.share(), index.share_linter()});
    news_.has_shared = true;
    news_.outdated_buffers = index.take_outdated_buffers();
  } else if (index.has_unreviewed()) {
    const std::stop_callback on_exit(stop, [this] { review_.request_stop(); });
    owes_index_ = true;
    index.review_next(review_.get_token());
  } else if (index.has_unchecked()) {
    news_.reports = index.check_some();
  }
}

}  // namespace server
