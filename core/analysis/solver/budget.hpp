#pragma once

#include <cstdint>
#include <exception>
#include <stop_token>
#include <utility>

namespace dlg {

struct OverBudget : std::exception {};
struct Stopped : std::exception {};

// Counts work instead of time, so that a story gets the same answer on every machine.
class Budget {
 public:
  Budget(std::uint64_t work, std::stop_token stop) : left_(work), stop_(std::move(stop)) {}

  void spend(std::uint64_t work) {
    if (stop_.stop_requested()) {
      throw Stopped();
    }
    if (work > left_) {
      throw OverBudget();
    }
    left_ -= work;
  }

  void renew(std::uint64_t work) { left_ = work; }

 private:
  std::uint64_t left_;
  std::stop_token stop_;
};

}  // namespace dlg
