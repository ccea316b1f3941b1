#include "protocol/endpoint.hpp"

#include "protocol/limits.hpp"
#include "protocol/types/window.hpp"

namespace lsp {
namespace {

void throw_if_cancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) {
    throw Error(ErrorCode::request_cancelled, "The request was cancelled.");
  }
}

}  // namespace

void Endpoint::receive(Message message) {
  switch (message.kind) {
    case Message::Kind::request:
      return handle_request(message);
    case Message::Kind::notification:
      return handle_notification(message);
    case Message::Kind::malformed:
      return refuse_malformed(message);
    case Message::Kind::response:
      return handle_response(message);
  }
}

void Endpoint::resume_postponed() {
  std::vector<WaitingById::iterator> resumed;
  std::unique_lock lock(deferred_mutex_);
  ++resumptions_;
  for (auto entry = deferred_.begin(); entry != deferred_.end(); ++entry) {
    if (std::exchange(entry->second.is_postponed, false)) {
      resumed.push_back(entry);
    }
  }
  lock.unlock();
  for (const auto entry : resumed) {
    start(entry);
  }
}

bool Endpoint::is_busy() const {
  const std::lock_guard lock(deferred_mutex_);
  return !deferred_.empty();
}

void Endpoint::handle_request(Message& request) {
  try {
    Answer answer = dispatch(request);
    if (answer.work) {
      defer(request, std::move(answer.work));
    } else {
      host_.send(result_message(request.id, answer.result));
    }
  } catch (const std::exception&) {
    host_.send(error_message(request.id, caught(request.method)));
  }
}

void Endpoint::handle_notification(Message& notification) {
  try {
    if (notification.method == "$/cancelRequest") {
      cancel(to_json(notification.params["id"]));
    } else if (const auto handler = notification_handlers_.find(notification.method);
               state_ == State::serving && handler != notification_handlers_.end()) {
      handler->second(notification.params);
    }
  } catch (const std::exception&) {
    caught(notification.method);
  }
}

void Endpoint::handle_response(const Message& response) {
  if (response.error) {
    host_.log_fault("the client's response", *response.error);
  }
  if (const auto handler = reply_handlers_.extract(response.id); handler && state_ == State::serving) {
    handler.mapped()(!response.error);
  }
}

void Endpoint::refuse_malformed(const Message& message) {
  const Error& error = *message.error;
  host_.log_fault("a malformed message", error);
  host_.send(error_message(message.id, error));
  // Editors hide an error that answers no request, and the writer should know that a script went unread.
  if (message.id == "null" && std::string_view(error.what()).starts_with(limit_prefix)) {
    notify("window/showMessage", ShowMessageParams{MessageType::error, error.what()});
  }
}

Endpoint::Answer Endpoint::dispatch(Message& request) {
  const bool is_initialize = request.method == "initialize";
  if (state_ == State::shut_down) {
    throw Error(ErrorCode::invalid_request, "The server has shut down.");
  }
  if (state_ == State::starting && !is_initialize) {
    throw Error(ErrorCode::server_not_initialized, "The first request must be `initialize`.");
  }
  if (state_ == State::serving && is_initialize) {
    throw Error(ErrorCode::invalid_request, "The server is initialized already.");
  }
  if (request.method == "shutdown") {
    state_ = State::shut_down;
    return answer(Nothing{});
  }
  const auto handler = request_handlers_.find(request.method);
  if (handler == request_handlers_.end()) {
    throw Error(ErrorCode::method_not_found, "The server has no such method.");
  }
  Answer result = handler->second(request.params);
  state_ = State::serving;
  return result;
}

void Endpoint::defer(const Message& request, Work work) {
  std::unique_lock lock(deferred_mutex_);
  if (deferred_.size() >= max_waiting_requests) {
    throw Error(ErrorCode::request_failed,
                "limit-requests: " + std::to_string(max_waiting_requests) + " requests are waiting already.");
  }
  const auto entry = deferred_.emplace(request.id, Waiting{request.method, std::move(work)});
  lock.unlock();
  start(entry);
}

void Endpoint::start(WaitingById::iterator entry) {
  host_.run_in_background([this, entry] { attempt(entry); });
}

void Endpoint::attempt(WaitingById::iterator entry) {
  auto& [id, waiting] = *entry;
  const std::stop_token stop = waiting.stop.get_token();
  const std::uint64_t resumptions = resumptions_;
  try {
    throw_if_cancelled(stop);
    const std::string result = waiting.work(stop);
    throw_if_cancelled(stop);
    host_.send_bulk(result_message(id, result));
  } catch (const Postponed&) {
    std::unique_lock lock(deferred_mutex_);
    // What it lacked, or its cancellation, may have come while it ran.
    waiting.is_postponed = resumptions == resumptions_ && !stop.stop_requested();
    if (!waiting.is_postponed) {
      lock.unlock();
      start(entry);
    }
    return;
  } catch (const std::exception&) {
    host_.send(error_message(id, caught(waiting.method)));
  }
  // Freeing what the work owns may take a while, so it comes before the lock.
  waiting.work = {};
  const std::lock_guard done(deferred_mutex_);
  deferred_.erase(entry);
}

void Endpoint::cancel(const std::string& id) {
  std::unique_lock lock(deferred_mutex_);
  if (const auto entry = deferred_.find(id); entry != deferred_.end()) {
    entry->second.stop.request_stop();
    if (std::exchange(entry->second.is_postponed, false)) {
      lock.unlock();
      start(entry);
    }
  }
}

Error Endpoint::caught(std::string_view method) {
  Error error(ErrorCode::internal_error, "");
  try {
    throw;
  } catch (const Error& refusal) {
    error = refusal;
  } catch (const std::exception& fault) {
    error = Error(ErrorCode::internal_error, std::string("The server failed: ") + fault.what());
  }
  host_.log_fault(method, error);
  return error;
}

}  // namespace lsp
