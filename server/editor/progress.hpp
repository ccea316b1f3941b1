#pragma once

#include "protocol/endpoint.hpp"

namespace server {

// Shows the client how far a piece of work has come. Work that begins during another joins it.
class Progress {
 public:
  Progress(lsp::Endpoint& endpoint, std::string title) : endpoint_(endpoint), title_(std::move(title)) {}

  void begin();
  // None left ends it.
  void report(std::size_t steps_left);

 private:
  enum class State { idle, asking, shown };

  void show(bool is_granted);

  lsp::Endpoint& endpoint_;
  std::string title_;
  State state_ = State::idle;
  bool is_done_ = false;
  std::int32_t token_ = 0;
  std::size_t most_steps_ = 0;
  std::size_t percentage_ = 0;
};

}  // namespace server
