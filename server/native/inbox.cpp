#include "server/native/inbox.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "server/native/threads_and_pipes.hpp"

namespace server {
namespace {

constexpr std::size_t read_bytes = std::size_t{64} << 10;
// Reading pauses while more than this waits for the loop.
constexpr std::size_t max_waiting_bytes = std::size_t{1} << 20;

}  // namespace

Inbox::Inbox(Outbox& replies, std::function<void()> on_arrival)
    : replies_(replies), on_arrival_(std::move(on_arrival)), reader_([this] { read_all(); }) {}

Arrivals Inbox::take() {
  const std::lock_guard lock(mutex_);
  waiting_bytes_ = 0;
  taken_.notify_one();
  return std::exchange(waiting_, {});
}

void Inbox::read_all() {
  lsp::FrameDecoder decoder;
  std::vector<char> buffer(read_bytes);
  std::size_t undelivered_bytes = 0;
  for (bool ended = false; !ended;) {
    replies_.wait_for_room(Outbox::Lane::prompt);
    const std::size_t size = platform::read_input(buffer);
    undelivered_bytes += size;
    Arrivals batch = decode_arrivals(decoder, {buffer.data(), size});
    ended = batch.is_last;
    if (ended || !batch.messages.empty()) {
      deliver(std::move(batch), std::exchange(undelivered_bytes, 0));
    }
  }
}

void Inbox::deliver(Arrivals batch, std::size_t bytes) {
  std::unique_lock lock(mutex_);
  taken_.wait(lock, [this] { return waiting_bytes_ < max_waiting_bytes; });
  const bool is_announced = !waiting_.messages.empty();
  std::ranges::move(batch.messages, std::back_inserter(waiting_.messages));
  waiting_.is_last = batch.is_last;
  waiting_bytes_ += bytes;
  lock.unlock();
  if (!is_announced) {
    on_arrival_();
  }
}

}  // namespace server
