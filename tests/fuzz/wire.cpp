// Any bytes from a client: frames do not depend on how reads are split, and whatever is echoed is JSON again.

#include <algorithm>
#include <string>
#include <vector>

#include "protocol/codec.hpp"
#include "protocol/message.hpp"
#include "protocol/types/sync.hpp"
#include "protocol/uri.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using namespace lsp;
using fuzz::require;

// Small, so that the fuzzer can pass it.
constexpr std::size_t max_body_bytes = 512;

std::vector<Frame> read_frames(std::string_view stream, std::size_t read_size) {
  FrameDecoder decoder(max_body_bytes);
  std::vector<Frame> frames;
  for (std::size_t at = 0; at < stream.size(); at += read_size) {
    std::string_view piece = stream.substr(at, read_size);
    while (std::optional<Frame> frame = decoder.next(piece)) {
      frames.push_back(std::move(*frame));
    }
    require(piece.empty(), "the decoder left input untaken");
  }
  return frames;
}

void check_uri(std::string_view spelling) {
  const Uri uri(spelling);
  require(Uri(uri.text()) == uri, "a URI's normal form is another place");
  std::size_t folders = 0;
  for (std::optional<Uri> folder = uri.parent(); folder; folder = folder->parent()) {
    require(++folders <= spelling.size() + 1, "a URI's folders never end");
  }
}

void check_message(const Frame& frame) {
  Message message = parse_message(frame);
  require(message.kind != Message::Kind::malformed || message.error, "a malformed message has no error");
  const std::string reply =
      message.error ? error_message(message.id, *message.error) : result_message(message.id, to_json(message.params));
  require(!parse_json(reply).fault, "a reply is not JSON");
  try {
    check_uri(from_json<DidChangeParams>(message.params).text_document.uri);
  } catch (const Error& error) {
    require(!parse_json(error_message(message.id, error)).fault, "a refusal is not JSON");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view stream = fuzz::as_text(data, size);
  const std::vector<Frame> frames = read_frames(stream, size);
  const auto same = [](const Frame& a, const Frame& b) {
    return a.body == b.body && a.fault.has_value() == b.fault.has_value();
  };
  require(std::ranges::equal(frames, read_frames(stream, size % 7 + 1), same), "split reads give other frames");
  for (const Frame& frame : frames) {
    check_message(frame);
  }
  // A mutation seldom keeps a Content-Length true, so the input is also tried as a body.
  check_message({.body = std::string(stream)});
  return 0;
}
