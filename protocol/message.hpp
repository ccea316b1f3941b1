#pragma once

// JSON-RPC 2.0.

#include <optional>
#include <string>
#include <string_view>

#include "protocol/framing.hpp"
#include "protocol/json.hpp"

namespace lsp {

struct Message {
  enum class Kind { request, notification, response, malformed };

  Kind kind = Kind::malformed;
  // As JSON, which keeps 7 apart from "7".
  std::string id = "null";
  std::string method;
  // Or a response's result.
  Json params;
  // What is wrong with a malformed message, or the error in a response.
  std::optional<Error> error;

  bool is_exit() const { return kind == Kind::notification && method == "exit"; }
};

Message parse_message(const Frame& frame);

// Ids, parameters and results are given as JSON. Parameters of null are left out.
std::string request_message(std::string_view id, std::string_view method, std::string_view params);
std::string notification_message(std::string_view method, std::string_view params);
std::string result_message(std::string_view id, std::string_view result);
std::string error_message(std::string_view id, const Error& error);

}  // namespace lsp
