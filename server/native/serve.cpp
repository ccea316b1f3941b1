// The language server's threads. The inbox's reads, the loop's owns the session, and the outbox's writes what cannot be
// written at once. A keystroke crosses threads once.

#include <chrono>
#include <cstdlib>
#include <utility>

#include "server/cli/commands.hpp"
#include "server/native/inbox.hpp"
#include "server/native/threads_and_pipes.hpp"

namespace server {
namespace {

class StdioServer : LoggingHost {
 public:
  explicit StdioServer(int client_process_id) : conversation_(*this, loop_, client_process_id) {}

  int run() {
    loop_.run();
    if (!finish_output() || !conversation_.has_input_ended()) {
      // A thread is blocked on the client, and cannot be joined.
      std::_Exit(conversation_.exit_status());
    }
    return conversation_.exit_status();
  }

 private:
  using Clock = std::chrono::steady_clock;

  void send(std::string_view message) override { outbox_.send(Outbox::Lane::prompt, message); }
  void send_latest(const std::string& topic, std::string_view message) override { outbox_.send_latest(topic, message); }
  void send_bulk(std::string_view message) override { outbox_.send(Outbox::Lane::bulk, message); }

  void run_in_background(std::function<void()> work) override {
    loop_.post_to_pool([&outbox = outbox_, work = std::move(work)] {
      outbox.wait_for_room(Outbox::Lane::bulk);
      work();
    });
  }

  // Whether every answer was written, or can no longer be.
  bool finish_output() const {
    std::size_t progress = outbox_.progress();
    auto deadline = Clock::now() + exit_patience;
    while (conversation_.owes_answers() || !outbox_.is_idle()) {
      if (const std::size_t latest = outbox_.progress(); std::exchange(progress, latest) != latest) {
        deadline = Clock::now() + exit_patience;
      } else if (Clock::now() > deadline) {
        return false;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
  }

  Outbox outbox_{[this] { loop_.stop(); }};
  EventLoop loop_;
  Conversation conversation_;
  Inbox inbox_{outbox_, [this] { loop_.post([this] { conversation_.take(inbox_.take()); }); }};
};

}  // namespace

int serve(const ServeOptions& options) {
  platform::prepare_memory();
  platform::survive_failed_writes();
  start_log(options.log_level, options.log_file);
  return StdioServer(options.client_process_id).run();
}

}  // namespace server
