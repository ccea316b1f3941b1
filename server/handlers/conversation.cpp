#include "server/handlers/conversation.hpp"

#include <cstdlib>

#include "server/editor/background.hpp"
#include "server/editor/publish.hpp"
#include "server/handlers/handlers.hpp"
#include "server/product.hpp"
#include "server/system/log.hpp"
#include "server/system/platform.hpp"

namespace server {
namespace {

constexpr std::chrono::milliseconds process_check_interval{500};

LogLevel level_of(lsp::ErrorCode code) {
  switch (code) {
    case lsp::ErrorCode::internal_error:
      return LogLevel::error;
    case lsp::ErrorCode::request_cancelled:
    case lsp::ErrorCode::content_modified:
    case lsp::ErrorCode::method_not_found:
      return LogLevel::debug;
    default:
      return LogLevel::warn;
  }
}

}  // namespace

void LoggingHost::log_fault(std::string_view method, const lsp::Error& error) {
  log(level_of(error.code()), std::string(method) + ": " + error.what());
}

Arrivals decode_arrivals(lsp::FrameDecoder& decoder, std::string_view input) {
  Arrivals arrivals{.is_last = input.empty()};
  try {
    while (const std::optional<lsp::Frame> frame = decoder.next(input)) {
      lsp::Message message = lsp::parse_message(*frame);
      if (message.is_exit()) {
        arrivals.is_last = true;
        break;
      }
      arrivals.messages.push_back(std::move(message));
    }
  } catch (const std::bad_alloc&) {
    // An edit may be lost. An editor restarts a server that ends, and sends it every document anew.
    log(LogLevel::error, "There is not enough memory to read a message.");
    arrivals.is_last = true;
  }
  return arrivals;
}

Conversation::Conversation(lsp::Host& host, EventLoop& loop, int client_process_id)
    : endpoint_(host),
      session_{.endpoint = endpoint_, .loop = loop, .watch_process = [this](int id) { watch_process(id); }} {
  log(LogLevel::info, std::string(product_name) + " " + product_version() + " is serving.");
  bind_handlers(session_);
  watch_process(client_process_id);
}

// Edits that are queued together are published once. A request sees, and follows, all that came before it.
void Conversation::take(Arrivals arrivals) {
  for (lsp::Message& message : arrivals.messages) {
    if (message.kind == lsp::Message::Kind::request) {
      catch_up();
    }
    handle(std::move(message));
  }
  catch_up();
  has_input_ended_ = arrivals.is_last;
  if (has_input_ended_) {
    session_.loop.stop();
  }
}

int Conversation::exit_status() const { return endpoint_.has_shut_down() ? EXIT_SUCCESS : EXIT_FAILURE; }

void Conversation::catch_up() {
  const Workspace::Changes changes = publish_changes(session_);
  containing_faults("Background work could not be started", [&] { follow_in_background(session_, changes); });
}

void Conversation::handle(lsp::Message message) {
  if (!is_logged(LogLevel::debug) || message.method.empty()) {
    endpoint_.receive(std::move(message));
    return;
  }
  const std::string method = message.method;
  const auto start = std::chrono::steady_clock::now();
  endpoint_.receive(std::move(message));
  const auto held = (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1);
  log(LogLevel::debug, method + " held the loop for " + std::to_string(held) + " us");
}

// A container may hide the editor's process, so one that cannot be seen now is not watched.
void Conversation::watch_process(int id) {
  if (platform::process_exists(id)) {
    stop_after_process(id);
  }
}

void Conversation::stop_after_process(int id) {
  if (platform::process_exists(id)) {
    session_.loop.post_after(process_check_interval, [this, id] { stop_after_process(id); });
  } else {
    log(LogLevel::info, "The editor's process has gone.");
    session_.loop.stop();
  }
}

}  // namespace server
