// The language server. The inbox's thread reads, the loop's thread owns the session, the pool answers requests from
// snapshots, the indexer's thread follows the project, and the outbox's thread writes what cannot be written at once. A
// keystroke crosses threads once.

#include <chrono>
#include <cstdlib>

#include "server/cli/commands.hpp"
#include "server/editor/background.hpp"
#include "server/editor/publish.hpp"
#include "server/handlers/handlers.hpp"
#include "server/product.hpp"
#include "server/system/platform.hpp"
#include "server/transport/inbox.hpp"
#include "server/transport/stdio_host.hpp"

namespace server {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto process_check_interval = 500ms;
// How long, at the end, we wait for a client that reads nothing of what it is owed.
constexpr auto exit_patience = 2s;

class Server {
 public:
  int run(int client_process_id) {
    bind_handlers(session_);
    watch_process(client_process_id);
    loop_.run();
    const int status = endpoint_.has_shut_down() ? EXIT_SUCCESS : EXIT_FAILURE;
    if (!finish_output() || !input_ended_) {
      // A thread is blocked on the client, and cannot be joined.
      std::_Exit(status);
    }
    return status;
  }

 private:
  // Edits that are queued together are published once. A request sees, and follows, all that came before it.
  void handle_arrivals() {
    Inbox::Batch batch = inbox_.take();
    for (lsp::Message& message : batch.messages) {
      if (message.kind == lsp::Message::Kind::request) {
        catch_up();
      }
      handle(std::move(message));
    }
    catch_up();
    input_ended_ = batch.is_last;
    if (input_ended_) {
      loop_.stop();
    }
  }

  void catch_up() {
    const Workspace::Changes changes = publish_changes(session_);
    containing_faults("Background work could not be started", [&] { follow_in_background(session_, changes); });
  }

  void handle(lsp::Message message) {
    if (!is_logged(LogLevel::debug) || message.method.empty()) {
      endpoint_.receive(std::move(message));
      return;
    }
    const std::string method = message.method;
    const auto start = Clock::now();
    endpoint_.receive(std::move(message));
    log(LogLevel::debug, method + " held the loop for " + std::to_string((Clock::now() - start) / 1us) + " us");
  }

  // A container may hide the editor's process, so one that cannot be seen now is not watched.
  void watch_process(int id) {
    if (platform::process_exists(id)) {
      stop_after_process(id);
    }
  }

  void stop_after_process(int id) {
    if (platform::process_exists(id)) {
      loop_.post_after(process_check_interval, [this, id] { stop_after_process(id); });
    } else {
      log(LogLevel::info, "The editor's process has gone.");
      loop_.stop();
    }
  }

  // Whether every answer was written, or can no longer be.
  bool finish_output() const {
    std::size_t progress = outbox_.progress();
    auto deadline = Clock::now() + exit_patience;
    while (endpoint_.is_busy() || !outbox_.is_idle()) {
      if (const std::size_t latest = outbox_.progress(); std::exchange(progress, latest) != latest) {
        deadline = Clock::now() + exit_patience;
      } else if (Clock::now() > deadline) {
        return false;
      }
      std::this_thread::sleep_for(1ms);
    }
    return true;
  }

  Outbox outbox_{[this] { loop_.stop(); }};
  EventLoop loop_;
  StdioHost host_{outbox_, loop_};
  lsp::Endpoint endpoint_{host_};
  Session session_{.endpoint = endpoint_, .loop = loop_, .watch_process = [this](int id) { watch_process(id); }};
  bool input_ended_ = false;
  Inbox inbox_{outbox_, [this] { loop_.post([this] { handle_arrivals(); }); }};
};

}  // namespace

int serve(const ServeOptions& options) {
  platform::prepare_memory();
  platform::survive_failed_writes();
  start_log(options.log_level, options.log_file);
  log(LogLevel::info,
      std::string(product_name) + " " + product_version() + " is serving on standard input and output.");
  return Server().run(options.client_process_id);
}

}  // namespace server
