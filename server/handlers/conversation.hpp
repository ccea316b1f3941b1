#pragma once

// One client's session, from its first message to its last. A build joins it to its own input and output.

#include <vector>

#include "protocol/framing.hpp"
#include "server/editor/session.hpp"

namespace server {

// What is left to a build is sending.
class LoggingHost : public lsp::Host {
 public:
  void log_fault(std::string_view method, const lsp::Error& error) override;
};

struct Arrivals {
  std::vector<lsp::Message> messages;
  // `exit` came after these, or the input ended.
  bool is_last = false;
};

// The messages that these bytes complete. No bytes mean the end of the input.
Arrivals decode_arrivals(lsp::FrameDecoder& decoder, std::string_view input);

// It belongs to the loop's thread, and stops the loop at its end.
class Conversation {
 public:
  Conversation(lsp::Host& host, EventLoop& loop, int client_process_id);

  void take(Arrivals arrivals);

  bool has_input_ended() const { return has_input_ended_; }
  // From any thread.
  bool owes_answers() const { return endpoint_.is_busy(); }
  int exit_status() const;

 private:
  void catch_up();
  void handle(lsp::Message message);
  void watch_process(int id);
  void stop_after_process(int id);

  lsp::Endpoint endpoint_;
  Session session_;
  bool has_input_ended_ = false;
};

// How long, at the end, we wait for what the client is still owed.
constexpr std::chrono::seconds exit_patience{2};

}  // namespace server
