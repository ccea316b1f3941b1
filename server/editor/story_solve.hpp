#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "core/analysis/odds.hpp"
#include "server/system/solver.hpp"

namespace server {

// The solving of one program. It belongs to the loop's thread, and stops when it goes.
class StorySolve {
 public:
  // `on_news` is called on the loop whenever there is more to know.
  StorySolve(EventLoop& loop, std::shared_ptr<const dlg::Program> program, std::function<void()> on_news);
  StorySolve(const StorySolve&) = delete;
  StorySolve& operator=(const StorySolve&) = delete;
  ~StorySolve() { stop_.request_stop(); }

  const std::shared_ptr<const dlg::Program>& program() const { return program_; }
  // Null until the scenes are solved, or have taken long enough for rough figures to be worth showing.
  std::shared_ptr<const dlg::Odds> odds() const { return is_held_back_ ? nullptr : odds_; }
  // Whether those have replaced rough ones.
  bool has_sharpened() const { return has_sharpened_; }
  bool is_over() const { return is_over_; }
  // Why it ended early, if it did.
  const std::string& failure() const { return failure_; }

 private:
  void take(EventLoop& loop, const SolveNews& news);

  std::shared_ptr<const dlg::Program> program_;
  std::function<void()> on_news_;
  std::stop_source stop_;
  std::shared_ptr<const dlg::Odds> odds_;
  bool is_held_back_ = false;
  bool has_sharpened_ = false;
  bool is_over_ = false;
  std::string failure_;
};

}  // namespace server
