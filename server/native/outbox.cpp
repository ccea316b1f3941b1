#include "server/native/outbox.hpp"

#include "protocol/framing.hpp"
#include "server/native/threads_and_pipes.hpp"

namespace server {

Outbox::Outbox(std::function<void()> on_closed)
    : on_closed_(std::move(on_closed)), writer_([this] { write_queued(); }) {}

Outbox::~Outbox() {
  {
    const std::lock_guard lock(mutex_);
    closed_ = true;
  }
  work_arrived_.notify_one();
  writer_.join();
}

void Outbox::send(Lane lane, std::string_view message) {
  std::string bytes = lsp::framed(message);
  const std::lock_guard lock(mutex_);
  if (!disposed_of_at_once(bytes)) {
    queue(lane).bytes += bytes.size();
    queue(lane).entries.push_back({.bytes = std::move(bytes)});
    work_arrived_.notify_one();
  }
}

void Outbox::send_latest(const std::string& topic, std::string_view message) {
  std::string bytes = lsp::framed(message);
  const std::lock_guard lock(mutex_);
  if (!disposed_of_at_once(bytes) && latest_.insert_or_assign(topic, std::move(bytes)).second) {
    prompt_.entries.push_back({.topic = topic});
    work_arrived_.notify_one();
  }
}

void Outbox::wait_for_room(Lane lane) {
  std::unique_lock lock(mutex_);
  room_made_.wait(lock, [&] { return closed_ || queue(lane).bytes < queue(lane).room; });
}

bool Outbox::is_idle() const {
  const std::lock_guard lock(mutex_);
  return closed_ || (!writing_ && !has_queued());
}

std::size_t Outbox::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

bool Outbox::disposed_of_at_once(std::string_view bytes) {
  if (closed_) {
    return true;
  }
  if (writing_ || has_queued() || !platform::output_takes_at_once(bytes.size())) {
    return false;
  }
  note_written(bytes.size(), platform::write_output(bytes));
  return true;
}

void Outbox::note_written(std::size_t bytes, bool succeeded) {
  progress_ += bytes;
  if (!succeeded && !closed_) {
    closed_ = true;
    on_closed_();
  }
}

void Outbox::write_queued() {
  std::unique_lock lock(mutex_);
  while (true) {
    work_arrived_.wait(lock, [this] { return closed_ || has_queued(); });
    if (closed_) {
      return;
    }
    writing_ = true;
    write_piecewise(take_next(), lock);
    writing_ = false;
    room_made_.notify_all();
  }
}

// In pieces, so that a slow client can be told from one that has stopped.
void Outbox::write_piecewise(std::string_view bytes, std::unique_lock<std::mutex>& lock) {
  constexpr std::size_t piece_bytes = std::size_t{64} << 10;
  while (!bytes.empty() && !closed_) {
    const std::string_view piece = bytes.substr(0, piece_bytes);
    lock.unlock();
    const bool written = platform::write_output(piece);
    lock.lock();
    note_written(piece.size(), written);
    bytes.remove_prefix(piece.size());
  }
}

std::string Outbox::take_next() {
  Queue& from = prompt_.entries.empty() ? bulk_ : prompt_;
  Entry entry = std::move(from.entries.front());
  from.entries.pop_front();
  from.bytes -= entry.bytes.size();
  return entry.topic ? std::move(latest_.extract(*entry.topic).mapped()) : std::move(entry.bytes);
}

}  // namespace server
