#include "server/editor/progress.hpp"

#include "protocol/types/window.hpp"

namespace server {
namespace {

constexpr std::size_t percentage_step = 5;

}  // namespace

void Progress::begin() {
  is_done_ = false;
  if (state_ == State::idle) {
    state_ = State::asking;
    most_steps_ = percentage_ = 0;
    endpoint_.request("window/workDoneProgress/create", lsp::ProgressToken{++token_},
                      [this](bool is_granted) { show(is_granted); });
  }
}

void Progress::report(std::size_t steps_left) {
  is_done_ = steps_left == 0;
  most_steps_ = std::max(most_steps_, steps_left);
  if (state_ != State::shown) {
    return;
  }
  if (is_done_) {
    state_ = State::idle;
    endpoint_.notify("$/progress", lsp::ProgressParams{token_, {.kind = "end"}});
  } else if (const std::size_t reached = 100 * (most_steps_ - steps_left) / most_steps_;
             reached >= percentage_ + percentage_step) {
    percentage_ = reached;
    endpoint_.notify("$/progress", lsp::ProgressParams{token_, {.kind = "report", .percentage = reached}});
  }
}

void Progress::show(bool is_granted) {
  state_ = is_granted ? State::shown : State::idle;
  if (is_granted) {
    endpoint_.notify("$/progress", lsp::ProgressParams{token_, {.kind = "begin", .title = title_, .percentage = 0}});
  }
  if (is_done_) {
    report(0);
  }
}

}  // namespace server
