#include "server/editor/story_solve.hpp"

namespace server {
namespace {

// Most stories are exact by then, and their lenses never show an estimate.
constexpr std::chrono::milliseconds wait_for_exact_figures{400};

}  // namespace

StorySolve::StorySolve(EventLoop& loop, std::shared_ptr<const dlg::Program> program, std::function<void()> on_news)
    : program_(std::move(program)), on_news_(std::move(on_news)) {
  // Unless it has been stopped, this object is still there.
  solve_aside(loop, program_, stop_.get_token(), [this, &loop, stop = stop_.get_token()](SolveNews news) {
    loop.post([this, &loop, stop, news = std::move(news)] {
      if (!stop.stop_requested()) {
        take(loop, news);
      }
    });
  });
}

void StorySolve::take(EventLoop& loop, const SolveNews& news) {
  has_sharpened_ = news.odds && odds() && odds_->details;
  is_held_back_ = !odds_ && !news.is_last && news.odds && !news.odds->is_exact();
  odds_ = news.odds ? news.odds : odds_;
  is_over_ = news.is_last;
  failure_ = news.failure;
  if (!is_held_back_) {
    on_news_();
    return;
  }
  loop.post_after(wait_for_exact_figures, [this, stop = stop_.get_token()] {
    if (!stop.stop_requested() && std::exchange(is_held_back_, false)) {
      on_news_();
    }
  });
}

}  // namespace server
