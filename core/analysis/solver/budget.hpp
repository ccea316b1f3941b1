#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <stop_token>
#include <utility>

namespace dlg {

struct OverBudget : std::exception {};
struct Stopped : std::exception {};

// Counts work instead of time, so that a story gets the same answer on every machine. A unit is about a nanosecond.
class Budget {
 public:
  explicit Budget(std::stop_token stop) : stop_(std::move(stop)) {}

  void spend(std::uint64_t work) {
    if (stop_.stop_requested()) {
      throw Stopped();
    }
    spent_ += work;
    if (spent_ > end_) {
      throw OverBudget();
    }
  }

  // Whether the job fitted a limit of its own. It does not count against that of a job around it.
  template <typename Job>
  bool attempt(std::uint64_t limit, const Job& job) {
    const std::uint64_t left = end_ - spent_;
    bool fits = true;
    try {
      end_ = spent_ + limit;
      job();
    } catch (const OverBudget&) {
      fits = false;
    }
    end_ = spent_ + left;
    return fits;
  }

  std::uint64_t spent() const { return spent_; }
  const std::stop_token& stop() const { return stop_; }

 private:
  std::uint64_t spent_ = 0;
  std::uint64_t end_ = 0;
  std::stop_token stop_;
};

// What one method may spend on a series of figures. Each failure lowers the limit for the next, so that many hard
// figures cost little more than one, and the easy ones among them are still solved.
class Allowance {
 public:
  Allowance(Budget& budget, std::uint64_t each, std::uint64_t in_all) : budget_(budget), each_(each), left_(in_all) {}

  template <typename Job>
  bool attempt(const Job& job) {
    if (left_ == 0) {
      return false;
    }
    const std::uint64_t before = budget_.spent();
    const bool fits = budget_.attempt(std::min(each_, left_), job);
    const std::uint64_t used = budget_.spent() - before;
    left_ -= std::min(left_, used);
    each_ = fits ? each_ : std::max(floor_, each_ / 32);
    return fits;
  }

 private:
  Budget& budget_;
  std::uint64_t each_;
  std::uint64_t left_;
  std::uint64_t floor_ = each_ / 2000;
};

}  // namespace dlg
