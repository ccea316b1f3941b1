#include "server/index/indexer.hpp"

#include <utility>

#include "server/system/log.hpp"
#include "server/system/solver.hpp"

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

Indexer::~Indexer() {
  life_->stop.request_stop();
  const std::lock_guard last_step(life_->stepping);
}

void Indexer::start(EventLoop& loop, Audience audience, Listener listener) {
  if (index_) {
    return;
  }
  loop_ = &loop;
  listener_ = std::move(listener);
  index_.emplace(std::move(audience), session_prover([this](const std::string& path) {
                   order([path](ProjectIndex& index) { index.check_again(path); });
                 }));
  post_step();
}

void Indexer::order(Order order) {
  ++orders_given_;
  const std::lock_guard lock(mutex_);
  orders_.push_back(std::move(order));
  review_.request_stop();
  if (std::exchange(is_resting_, false)) {
    post_step();
  }
}

void Indexer::post_step() {
  loop_->post_to_indexer([this, life = life_] {
    if (const std::lock_guard lock(life->stepping); !life->stop.stop_requested() && take_orders()) {
      containing_faults("A script could not be indexed", [this] { take_step(); });
      tell_news();
      post_step();
    }
  });
}

// Whether there is work. If not, it rests until the next order.
bool Indexer::take_orders() {
  std::unique_lock lock(mutex_);
  const std::vector<Order> orders = std::exchange(orders_, {});
  review_ = {};
  if (orders.empty()) {
    is_resting_ = !owes_index_ && index_->steps_left() == 0;
    return !is_resting_;
  }
  lock.unlock();
  for (const Order& order : orders) {
    containing_faults("The index missed a change", [&] { order(*index_); });
  }
  containing_faults("The workspace could not be searched", [this] { index_->look(life_->stop.get_token()); });
  orders_taken_ += orders.size();
  owes_index_ = true;
  return true;
}

void Indexer::take_step() {
  ProjectIndex& index = *index_;
  if (index.has_unread()) {
    owes_index_ = true;
    index.read_next();
  } else if (std::exchange(owes_index_, false)) {
    shared_->set({orders_taken_, index.share(), index.share_linter()});
    news_.has_shared = true;
    news_.outdated_buffers = index.take_outdated_buffers();
  } else if (index.has_unreviewed()) {
    const std::stop_callback on_exit(life_->stop.get_token(), [this] { review_.request_stop(); });
    owes_index_ = true;
    index.review_next(review_.get_token());
  } else if (index.has_unchecked()) {
    news_.reports = index.check_some();
  } else if (index.has_unexamined()) {
    const std::stop_callback on_exit(life_->stop.get_token(), [this] { review_.request_stop(); });
    index.examine_next(review_.get_token());
  }
}

void Indexer::tell_news() {
  const std::size_t steps_left = index_->steps_left() + (owes_index_ ? 1 : 0);
  if (++steps_ % steps_per_news == 0 || news_.has_shared || !news_.reports.empty() || steps_left == 0) {
    news_.orders = orders_taken_;
    news_.steps_left = steps_left;
    listener_(std::exchange(news_, {}));
  }
}

}  // namespace server
