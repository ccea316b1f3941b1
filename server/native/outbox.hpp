#pragma once

// Messages on their way to standard output. Any thread may send, and none waits for the client by doing so: a small
// message is written on the spot when that cannot block, and a thread of the outbox's own writes the rest.

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace server {

class Outbox {
 public:
  // Prompt messages overtake bulk ones.
  enum class Lane { prompt, bulk };

  // `on_closed` is called, on any thread, when the client turns out to have gone.
  explicit Outbox(std::function<void()> on_closed);
  // Waits for the message that is being written, and drops the rest.
  ~Outbox();

  void send(Lane lane, std::string_view message);
  // A prompt message that replaces an unsent one on the same topic.
  void send_latest(const std::string& topic, std::string_view message);

  // Whoever fills a lane calls this first, which bounds it while the client does not read.
  void wait_for_room(Lane lane);

  bool is_idle() const;
  // Grows while a backlog is being read.
  std::size_t progress() const;

 private:
  struct Entry {
    std::string bytes;
    // If there is one, the bytes are in `latest_`.
    std::optional<std::string> topic;
  };
  struct Queue {
    std::size_t room = 0;
    std::size_t bytes = 0;
    std::deque<Entry> entries;
  };

  void write_queued();
  void write_piecewise(std::string_view bytes, std::unique_lock<std::mutex>& lock);

  // These need the mutex held.
  Queue& queue(Lane lane) { return lane == Lane::prompt ? prompt_ : bulk_; }
  bool has_queued() const { return !prompt_.entries.empty() || !bulk_.entries.empty(); }
  bool disposed_of_at_once(std::string_view bytes);
  void note_written(std::size_t bytes, bool succeeded);
  std::string take_next();

  std::function<void()> on_closed_;
  mutable std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable room_made_;
  Queue prompt_{.room = std::size_t{16} << 20};
  Queue bulk_{.room = std::size_t{4} << 20};
  std::map<std::string, std::string> latest_;
  std::size_t progress_ = 0;
  bool writing_ = false;
  bool closed_ = false;
  std::thread writer_;
};

}  // namespace server
