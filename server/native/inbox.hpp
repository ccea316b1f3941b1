#pragma once

// Messages from standard input. A thread of the inbox's own reads and parses them, since not every system can wait
// for standard input in an event loop.

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "protocol/message.hpp"
#include "server/handlers/conversation.hpp"
#include "server/native/outbox.hpp"

namespace server {

class Inbox {
 public:
  // `on_arrival` runs on the reading thread, once for each batch to take. Reading pauses while `replies` is full.
  Inbox(Outbox& replies, std::function<void()> on_arrival);

  // All that has arrived. The inbox can be destroyed only after its last batch, as a read cannot be interrupted.
  Arrivals take();

 private:
  void read_all();
  void deliver(Arrivals batch, std::size_t bytes);

  Outbox& replies_;
  std::function<void()> on_arrival_;
  std::mutex mutex_;
  std::condition_variable taken_;
  Arrivals waiting_;
  std::size_t waiting_bytes_ = 0;
  std::jthread reader_;
};

}  // namespace server
