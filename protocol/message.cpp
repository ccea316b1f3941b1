#include "protocol/message.hpp"

#include <initializer_list>

#include "protocol/codec.hpp"

namespace lsp {
namespace {

struct ResponseError {
  ErrorCode code;
  std::string_view message;
  LSP_FIELDS(code, message)
};

bool is_id(const Json& id) { return id.is(Json::Kind::string) || id.is_integer(); }

bool is_response(const Json& json) {
  return json.find("method") == nullptr && (json.find("result") != nullptr || json.find("error") != nullptr);
}

// Empty for a sound request or notification.
std::string_view call_fault(const Json& json) {
  if (!json.is(Json::Kind::object)) {
    return "A message must be one JSON object.";
  }
  if (json["jsonrpc"].text != "2.0") {
    return "A message's `jsonrpc` must be \"2.0\".";
  }
  if (!json["method"].is(Json::Kind::string)) {
    return "A message's `method` must be a string.";
  }
  if (json.find("id") != nullptr && !is_id(json["id"])) {
    return "A request's `id` must be an integer or a string.";
  }
  return {};
}

Json take(Json& object, std::string_view name) {
  Json* member = object.find(name);
  return member != nullptr ? std::move(*member) : Json{};
}

std::string envelope(std::initializer_list<std::pair<std::string_view, std::string_view>> members) {
  JsonWriter writer;
  writer.begin_object();
  writer.key("jsonrpc");
  writer.string("2.0");
  for (const auto& [name, json] : members) {
    if (name != "params" || json != "null") {
      writer.key(name);
      writer.raw(json);
    }
  }
  writer.end_object();
  return writer.take();
}

}  // namespace

Message parse_message(const Frame& frame) {
  if (frame.fault) {
    return {.error = frame.fault};
  }
  auto [json, fault] = parse_json(frame.body);
  Message message;
  if (is_id(json["id"])) {
    message.id = to_json(json["id"]);
  }
  if (is_response(json)) {
    message.kind = Message::Kind::response;
    message.params = take(json, "result");
    if (!json["error"].is(Json::Kind::null)) {
      message.error.emplace(ErrorCode::request_failed, json["error"]["message"].text);
    }
  } else if (fault) {
    message.error = std::move(fault);
  } else if (const std::string_view flaw = call_fault(json); !flaw.empty()) {
    message.error.emplace(ErrorCode::invalid_request, std::string(flaw));
  } else {
    message.kind = json.find("id") != nullptr ? Message::Kind::request : Message::Kind::notification;
    message.method = take(json, "method").text;
    message.params = take(json, "params");
  }
  return message;
}

std::string request_message(std::string_view id, std::string_view method, std::string_view params) {
  return envelope({{"id", id}, {"method", to_json(method)}, {"params", params}});
}

std::string notification_message(std::string_view method, std::string_view params) {
  return envelope({{"method", to_json(method)}, {"params", params}});
}

std::string result_message(std::string_view id, std::string_view result) {
  return envelope({{"id", id}, {"result", result}});
}

std::string error_message(std::string_view id, const Error& error) {
  return envelope({{"id", id}, {"error", to_json(ResponseError{error.code(), error.what()})}});
}

}  // namespace lsp
