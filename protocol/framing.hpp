#pragma once

// The base protocol: headers, an empty line, and a body of Content-Length bytes.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/error.hpp"
#include "protocol/limits.hpp"

namespace lsp {

struct Frame {
  std::string body;
  // Why there is no body.
  std::optional<Error> fault;
};

// Cuts a stream into frames, wherever its reads are split or joined. After a fault it finds the next message.
class FrameDecoder {
 public:
  explicit FrameDecoder(std::size_t max_body_bytes = max_message_bytes) : max_body_bytes_(max_body_bytes) {}

  // Takes bytes off the front of `input` until a frame is whole. Nothing once `input` is used up.
  std::optional<Frame> next(std::string_view& input);

 private:
  enum class State { headers, body, skipping };
  struct Headers {
    bool started = false;
    bool foreign_charset = false;
    std::optional<std::size_t> length;
  };

  bool take_line(std::string_view& input);
  void read_header(std::string_view line);
  std::optional<Frame> end_headers();
  std::optional<Frame> take_body(std::string_view& input);

  std::size_t max_body_bytes_;
  State state_ = State::headers;
  std::string line_;
  Headers headers_;
  std::string body_;
  std::size_t missing_ = 0;
};

std::string framed(std::string_view body);

}  // namespace lsp
