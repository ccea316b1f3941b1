#pragma once

// The server's end of a conversation: the lifecycle, dispatch, errors and cancellation. Every request is answered
// exactly once, and an exception costs only the message that raised it. It belongs to one thread.

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <stop_token>

#include "protocol/codec.hpp"
#include "protocol/message.hpp"

namespace lsp {

// What an endpoint needs of its surroundings. Background work sends and logs from its own thread.
class Host {
 public:
  virtual ~Host() = default;
  virtual void send(std::string_view message) = 0;
  // Replaces an unsent message on the same topic.
  virtual void send_latest(const std::string& topic, std::string_view message) = 0;
  // Others may overtake it.
  virtual void send_bulk(std::string_view message) = 0;
  virtual void run_in_background(std::function<void()> work) = 0;
  virtual void log_fault(std::string_view method, const Error& error) = 0;
};

// What a handler returns in place of its result, to have it computed and serialized in the background. The work must
// own all that it reads, and may return anything once it is asked to stop.
template <typename Result>
struct Deferred {
  // Without any, the result is null.
  std::function<Result(const std::stop_token&)> work;
  // It is cheaper to do than to hand over.
  bool is_quick = false;
};

// Deferred work throws this when it lacks something that is on its way. It then holds no thread, and runs again from
// its start after `resume_postponed`. It is no std::exception, so that nothing takes it for a fault.
struct Postponed {};

class Endpoint {
 public:
  explicit Endpoint(Host& host) : host_(host) {}

  // The handler's signature says how to decode and encode. One that returns void handles a notification.
  template <typename Context, typename Params, typename Result>
  void on(const std::string& method, Context& context, Result (*handler)(Context&, Params)) {
    auto call = [&context, handler](Json& params) {
      return handler(context, from_json<std::remove_cvref_t<Params>>(params));
    };
    if constexpr (std::is_void_v<Result>) {
      notification_handlers_[method] = call;
    } else {
      request_handlers_[method] = [call](Json& params) { return answer(call(params)); };
    }
  }

  void receive(Message message);

  template <typename Params>
  void notify(std::string_view method, const Params& params) {
    host_.send(notification_message(method, to_json(params)));
  }
  // For a notification that outdates the earlier ones on its topic.
  template <typename Params>
  void notify_latest(const std::string& topic, std::string_view method, const Params& params) {
    host_.send_latest(topic, notification_message(method, to_json(params)));
  }
  // `on_reply` learns whether the client answered without an error.
  template <typename Params>
  void request(std::string_view method, const Params& params, std::function<void(bool)> on_reply = {}) {
    const std::string id = next_id();
    if (on_reply) {
      reply_handlers_[id] = std::move(on_reply);
    }
    host_.send(request_message(id, method, to_json(params)));
  }
  // A request without parameters, which need not be sent twice in a row.
  void request_refresh(const std::string& method) {
    host_.send_latest(method, request_message(next_id(), method, "null"));
  }

  // From any thread.
  void resume_postponed();

  bool has_shut_down() const { return state_ == State::shut_down; }
  // Whether background work still owes an answer. It must end before the endpoint does.
  bool is_busy() const;

 private:
  enum class State { starting, serving, shut_down };
  using Work = std::function<std::string(const std::stop_token&)>;
  // A result as JSON, or else the work that gives it.
  struct Answer {
    std::string result;
    Work work;
  };
  struct Waiting {
    std::string method;
    Work work;
    std::stop_source stop;
    bool is_postponed = false;
  };
  using WaitingById = std::multimap<std::string, Waiting>;

  template <typename Result>
  static Answer answer(const Result& result) {
    return {.result = to_json(result)};
  }
  template <typename Result>
  static Answer answer(Deferred<Result> deferred) {
    if (!deferred.work) {
      return answer(Nothing{});
    }
    if (deferred.is_quick) {
      return answer(deferred.work({}));
    }
    return {.work = [work = std::move(deferred.work)](const std::stop_token& stop) { return to_json(work(stop)); }};
  }

  void handle_request(Message& request);
  void handle_notification(Message& notification);
  void handle_response(const Message& response);
  void refuse_malformed(const Message& message);
  Answer dispatch(Message& request);
  void defer(const Message& request, Work work);
  void attempt(WaitingById::iterator entry);
  void start(WaitingById::iterator entry);
  void cancel(const std::string& id);
  // Logs the exception that is being handled, and gives the error that it stands for.
  Error caught(std::string_view method);
  std::string next_id() { return std::to_string(++last_id_); }

  Host& host_;
  State state_ = State::starting;
  std::map<std::string, std::function<Answer(Json&)>> request_handlers_;
  std::map<std::string, std::function<void(Json&)>> notification_handlers_;
  std::map<std::string, std::function<void(bool)>> reply_handlers_;
  std::uint32_t last_id_ = 0;

  mutable std::mutex deferred_mutex_;
  WaitingById deferred_;
  std::atomic<std::uint64_t> resumptions_ = 0;
};

}  // namespace lsp
