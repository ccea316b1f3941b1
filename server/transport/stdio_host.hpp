#pragma once

#include "protocol/endpoint.hpp"
#include "server/system/event_loop.hpp"
#include "server/transport/outbox.hpp"

namespace server {

// Gives an endpoint its output, its pool and its log.
class StdioHost : public lsp::Host {
 public:
  StdioHost(Outbox& outbox, EventLoop& loop) : outbox_(outbox), loop_(loop) {}

  void send(std::string_view message) override;
  void send_latest(const std::string& topic, std::string_view message) override;
  void send_bulk(std::string_view message) override;
  void run_in_background(std::function<void()> work) override;
  void log_fault(std::string_view method, const lsp::Error& error) override;

 private:
  Outbox& outbox_;
  EventLoop& loop_;
};

}  // namespace server
