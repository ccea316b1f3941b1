#include "protocol/endpoint.hpp"

#include <doctest/doctest.h>

#include "protocol/limits.hpp"

namespace {

struct Number {
  std::int32_t value = 0;
  LSP_FIELDS(value)
};

// An endpoint with a few methods, whose background work runs when the test says so.
struct Conversation : lsp::Host {
  Conversation() {
    endpoint.on("initialize", total, +[](int&, lsp::Nothing) { return true; });
    endpoint.on("add", total, +[](int& sum, Number number) { sum += checked(number); });
    endpoint.on("now", total, +[](int& sum, Number number) { return sum + checked(number); });
    endpoint.on(
        "later", total, +[](int& sum, Number number) {
          return lsp::Deferred<int>{[sum, number](const std::stop_token&) { return sum + checked(number); }};
        });
  }

  static int checked(Number number) { return number.value >= 0 ? number.value : throw std::logic_error("negative"); }

  // Each reply shows as its id, and then its result or its error's code.
  void send(std::string_view message) override {
    const lsp::Json json = lsp::parse_json(message).value;
    replies += replies.empty() ? "" : ", ";
    if (json.find("method") != nullptr) {
      replies += json["method"].text;
    } else {
      replies +=
          lsp::to_json(json["id"]) + " " + lsp::to_json(json.find("result") ? json["result"] : json["error"]["code"]);
    }
  }
  void send_latest(const std::string& /*topic*/, std::string_view message) override { send(message); }
  void send_bulk(std::string_view message) override { send(message); }
  void run_in_background(std::function<void()> work) override { background.push_back(std::move(work)); }
  void log_fault(std::string_view /*method*/, const lsp::Error& /*error*/) override {}

  std::string raw(const std::string& body) {
    endpoint.receive(lsp::parse_message({.body = body}));
    return std::exchange(replies, {});
  }
  std::string ask(const std::string& id, const std::string& method, const std::string& params = R"({"value":0})") {
    return raw(lsp::request_message(id, method, params));
  }
  std::string tell(const std::string& method, const std::string& params) {
    return raw(lsp::notification_message(method, params));
  }
  std::string finish_background() {
    for (const auto& work : std::exchange(background, {})) {
      work();
    }
    return std::exchange(replies, {});
  }

  lsp::Endpoint endpoint{*this};
  int total = 0;
  std::string replies;
  std::vector<std::function<void()>> background;
};

struct Initialized : Conversation {
  Initialized() { ask("0", "initialize"); }
};

}  // namespace

TEST_CASE_FIXTURE(Conversation, "methods work only between initialize and shutdown") {
  CHECK(ask("1", "now") == "1 -32002");
  tell("add", R"({"value":1})");
  CHECK(ask("2", "initialize") == "2 true");
  CHECK(ask("3", "initialize") == "3 -32600");
  tell("add", R"({"value":10})");
  CHECK(ask("4", "shutdown", "null") == "4 null");
  CHECK(ask("5", "now") == "5 -32600");
  tell("add", R"({"value":100})");
  CHECK(total == 10);
  CHECK(endpoint.has_shut_down());
}

TEST_CASE_FIXTURE(Initialized, "ids come back as they were sent") {
  for (const std::string id : {"0", "-3", "100000", "\"7\"", "\"\""}) {
    CHECK(ask(id, "now") == id + " 0");
  }
}

TEST_CASE_FIXTURE(Initialized, "a bad message gets the protocol's error") {
  CHECK(raw("{") == "null -32700");
  CHECK(raw("") == "null -32700");
  CHECK(raw("[]") == "null -32600");
  CHECK(raw(R"({"id":1,"method":"now"})") == "1 -32600");
  CHECK(raw(R"({"jsonrpc":"2.0","id":1,"method":5})") == "1 -32600");
  CHECK(ask("{}", "now") == "null -32600");
  CHECK(ask("2", "$/unknown") == "2 -32601");
  CHECK(ask("3", "now", R"({"value":"1"})") == "3 -32602");
}

TEST_CASE_FIXTURE(Initialized, "notifications and responses get no reply") {
  CHECK(tell("unknown", "{}").empty());
  CHECK(tell("now", R"({"value":1})").empty());
  CHECK(tell("add", "[]").empty());
  CHECK(raw(R"({"jsonrpc":"2.0","id":1,"error":{"code":1,"message":"no"}})").empty());
}

TEST_CASE_FIXTURE(Initialized, "an exception costs one message") {
  CHECK(ask("1", "now", R"({"value":-1})") == "1 -32603");
  CHECK(tell("add", R"({"value":-1})").empty());
  ask("2", "later", R"({"value":-1})");
  ask("3", "later", R"({"value":5})");
  CHECK(finish_background() == "2 -32603, 3 5");
}

TEST_CASE_FIXTURE(Initialized, "deferred work answers for its arrival, unless it is cancelled") {
  CHECK(ask("7", "later").empty());
  ask("\"7\"", "later");
  tell("add", R"({"value":1})");
  tell("$/cancelRequest", R"({"id":"7"})");
  tell("$/cancelRequest", R"({"id":8})");
  CHECK(endpoint.is_busy());
  CHECK(finish_background() == "7 0, \"7\" -32800");
  CHECK(!endpoint.is_busy());
}

TEST_CASE_FIXTURE(Initialized, "a limit is reported, and serving goes on") {
  const std::string deep = std::string(200, '[') + std::string(200, ']');
  CHECK(ask("1", "now", deep) == "1 -32600");
  CHECK(tell("add", deep) == "null -32600, window/showMessage");
  for (std::size_t id = 0; id < lsp::max_waiting_requests; ++id) {
    ask(std::to_string(id), "later");
  }
  CHECK(ask("-1", "later") == "-1 -32803");
  CHECK(ask("-2", "now") == "-2 0");
}

TEST_CASE_FIXTURE(Initialized, "postponed work holds no thread until it is resumed or cancelled") {
  endpoint.on(
      "wait", total, +[](int& sum, lsp::Nothing) {
        return lsp::Deferred<int>{[&sum](const std::stop_token&) { return sum > 0 ? sum : throw lsp::Postponed{}; }};
      });
  ask("1", "wait");
  ask("2", "wait");
  CHECK(finish_background().empty());
  CHECK(background.empty());
  tell("$/cancelRequest", R"({"id":2})");
  CHECK(finish_background() == "2 -32800");
  total = 5;
  endpoint.resume_postponed();
  CHECK(finish_background() == "1 5");
  CHECK(!endpoint.is_busy());
}

TEST_CASE_FIXTURE(Initialized, "a request of ours learns how the client answered") {
  std::vector<bool> answers;
  for (int count = 0; count < 2; ++count) {
    endpoint.request("ask", Number{}, [&](bool succeeded) { answers.push_back(succeeded); });
  }
  raw(R"({"jsonrpc":"2.0","id":2,"error":{"code":1,"message":"no"}})");
  raw(R"({"jsonrpc":"2.0","id":1,"result":null})");
  raw(R"({"jsonrpc":"2.0","id":1,"result":null})");
  CHECK(answers == std::vector{false, true});
}
