#include "protocol/client_capabilities.hpp"

#include <doctest/doctest.h>

namespace {

lsp::ClientCapabilities read(const std::string& json) {
  return lsp::read_client_capabilities(lsp::parse_json(json).value);
}

bool gets_markdown(const std::string& formats) {
  return read(R"({"textDocument":{"hover":{"contentFormat":)" + formats + "}}}").markdown_hovers;
}

}  // namespace

TEST_CASE("hovers follow the client's order of preference") {
  CHECK(gets_markdown(R"(["other","markdown","plaintext"])"));
  CHECK(gets_markdown(R"(["markdown"])"));
  CHECK(!gets_markdown(R"(["plaintext","markdown"])"));
  CHECK(!gets_markdown("[]"));
}

TEST_CASE("a malformed capability counts as missing") {
  const auto client = read(R"({"general":{"positionEncodings":[1,"utf-8"]},"textDocument":3,
                               "workspace":{"inlayHint":{"refreshSupport":"yes"}}})");
  CHECK(client.utf8_positions);
  CHECK(!client.related_information);
  CHECK(!client.inlay_hint_refresh);
}
