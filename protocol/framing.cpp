#include "protocol/framing.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "protocol/ascii.hpp"

namespace lsp {
namespace {

// Only the end of a longer line is kept, since that is where the next message's header would be.
constexpr std::size_t max_line_bytes = 4096;

std::string_view without(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::optional<std::size_t> parse_length(std::string_view digits) {
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(length) : std::nullopt;
}

bool names_foreign_charset(std::string_view content_type) {
  constexpr std::string_view parameter = "charset=";
  const std::size_t at = content_type.find(parameter);
  if (at == std::string_view::npos) {
    return false;
  }
  const std::string_view rest = content_type.substr(at + parameter.size());
  const std::string_view charset = without(rest.substr(0, rest.find(';')), " \t\"");
  return charset != "utf-8" && charset != "utf8";
}

Frame refusal(ErrorCode code, const std::string& message) { return {.fault = Error(code, message)}; }

}  // namespace

std::optional<Frame> FrameDecoder::next(std::string_view& input) {
  while (!input.empty()) {
    std::optional<Frame> frame;
    if (state_ != State::headers) {
      frame = take_body(input);
    } else if (take_line(input)) {
      const std::string line = ascii_lower(without(line_, " \t\r"));
      line_.clear();
      if (!line.empty()) {
        read_header(line);
      } else if (headers_.started) {
        frame = end_headers();
      }
    }
    if (frame) {
      return frame;
    }
  }
  return std::nullopt;
}

bool FrameDecoder::take_line(std::string_view& input) {
  const std::size_t end = input.find('\n');
  line_ += input.substr(0, end);
  if (line_.size() > max_line_bytes) {
    line_.erase(0, line_.size() - max_line_bytes);
  }
  input.remove_prefix(end == std::string_view::npos ? input.size() : end + 1);
  return end != std::string_view::npos;
}

void FrameDecoder::read_header(std::string_view line) {
  constexpr std::string_view length_name = "content-length:";
  headers_.started = true;
  // What is left of a badly framed body runs straight into the next header, so the name may come late in its line.
  const std::size_t at = line.rfind(length_name);
  if (at != std::string_view::npos && (at == 0 || line[at - 1] != '-')) {
    headers_.length = parse_length(without(line.substr(at + length_name.size()), " \t"));
  } else if (line.starts_with("content-type:")) {
    headers_.foreign_charset = names_foreign_charset(line);
  }
}

std::optional<Frame> FrameDecoder::end_headers() {
  const Headers headers = std::exchange(headers_, {});
  if (!headers.length) {
    return refusal(ErrorCode::parse_error, "A message has no valid Content-Length header.");
  }
  missing_ = *headers.length;
  if (missing_ == 0) {
    return Frame{};
  }
  state_ = State::skipping;
  if (missing_ > max_body_bytes_) {
    return refusal(ErrorCode::invalid_request, "limit-message-size: a message is larger than " +
                                                   std::to_string(max_body_bytes_ >> 20) + " MB, so it was left out.");
  }
  if (headers.foreign_charset) {
    return refusal(ErrorCode::invalid_request, "A message's charset must be utf-8.");
  }
  state_ = State::body;
  return std::nullopt;
}

std::optional<Frame> FrameDecoder::take_body(std::string_view& input) {
  const std::string_view part = input.substr(0, missing_);
  if (state_ == State::body) {
    body_.reserve(body_.size() + missing_);
    body_ += part;
  }
  input.remove_prefix(part.size());
  missing_ -= part.size();
  if (missing_ > 0 || std::exchange(state_, State::headers) == State::skipping) {
    return std::nullopt;
  }
  return Frame{.body = std::exchange(body_, {})};
}

std::string framed(std::string_view body) {
  return ("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n").append(body);
}

}  // namespace lsp
