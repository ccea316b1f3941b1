#include "protocol/framing.hpp"

#include <doctest/doctest.h>

#include <vector>

namespace {

using Bodies = std::vector<std::string>;

// A fault shows as its code.
Bodies decode(std::string_view stream, std::size_t read_size) {
  constexpr std::size_t max_body_bytes = 40;
  lsp::FrameDecoder decoder(max_body_bytes);
  Bodies bodies;
  for (std::size_t at = 0; at < stream.size(); at += read_size) {
    std::string_view input = stream.substr(at, read_size);
    while (const auto frame = decoder.next(input)) {
      bodies.push_back(frame->fault ? std::to_string(static_cast<int>(frame->fault->code())) : frame->body);
    }
  }
  return bodies;
}

void check_frames(const std::string& stream, const Bodies& expected) {
  for (const std::size_t read_size : {1, 2, 3, 7, 20, 100000}) {
    CAPTURE(read_size);
    CHECK(decode(stream, read_size) == expected);
  }
}

}  // namespace

TEST_CASE("frames survive split and joined reads") {
  check_frames(lsp::framed("{}") + lsp::framed("é\r\n\r\n") + lsp::framed("") + lsp::framed("1"),
               {"{}", "é\r\n\r\n", "", "1"});
}

TEST_CASE("headers ignore case, order and unknown names") {
  check_frames("X-One: 1\r\ncontent-LENGTH:2 \r\nX-Content-Length: 9\r\n\r\nab", {"ab"});
  check_frames("\r\nContent-Length: 2\n\nab\r\n" + lsp::framed("c"), {"ab", "c"});
}

TEST_CASE("only UTF-8 is taken") {
  const std::string type = "Content-Type: application/vscode-jsonrpc; charset=";
  check_frames(type + "utf8\r\n" + lsp::framed("a") + type + "\"UTF-8\"\r\n" + lsp::framed("b"), {"a", "b"});
  check_frames(type + "latin1\r\n" + lsp::framed("a") + lsp::framed("b"), {"-32600", "b"});
}

TEST_CASE("the message after a bad header is found") {
  for (const std::string header :
       {"Content-Length: x", "Content-Length: -1", "Content-Length: 99999999999999999999999", "Host: a"}) {
    check_frames(header + "\r\n\r\n{\"a\":1}" + lsp::framed("next"), {"-32700", "next"});
  }
  check_frames("Content-Length: 2\r\n\r\n{\"a\":1}" + lsp::framed("next"), {"{\"", "next"});
  check_frames(std::string(10000, 'x') + lsp::framed("next"), {"next"});
}

TEST_CASE("a body past the limit is skipped whole") {
  const std::string largest(40, 'x');
  check_frames(lsp::framed(largest + lsp::framed("inner")) + lsp::framed(largest), {"-32600", largest});
}
