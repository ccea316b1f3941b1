#include "server/transport/stdio_host.hpp"

#include "server/system/log.hpp"

namespace server {
namespace {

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

void StdioHost::send(std::string_view message) { outbox_.send(Outbox::Lane::prompt, message); }

void StdioHost::send_latest(const std::string& topic, std::string_view message) { outbox_.send_latest(topic, message); }

void StdioHost::send_bulk(std::string_view message) { outbox_.send(Outbox::Lane::bulk, message); }

void StdioHost::run_in_background(std::function<void()> work) {
  loop_.post_to_pool([&outbox = outbox_, work = std::move(work)] {
    outbox.wait_for_room(Outbox::Lane::bulk);
    work();
  });
}

void StdioHost::log_fault(std::string_view method, const lsp::Error& error) {
  log(level_of(error.code()), std::string(method) + ": " + error.what());
}

}  // namespace server
