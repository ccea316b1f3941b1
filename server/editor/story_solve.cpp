#include "server/editor/story_solve.hpp"

#include "server/system/solver.hpp"

namespace server {

StorySolve::StorySolve(EventLoop& loop, std::shared_ptr<const dlg::Program> program, std::function<void()> on_news)
    : program_(std::move(program)), on_news_(std::move(on_news)) {
  // Unless it has been stopped, this object is still there.
  solve_aside(loop, program_, stop_.get_token(), [this, &loop, stop = stop_.get_token()](SolveNews news) {
    loop.post([this, stop, news = std::move(news)] {
      if (!stop.stop_requested()) {
        has_sharpened_ = news.odds && odds_ && odds_->details;
        odds_ = news.odds ? news.odds : odds_;
        is_over_ = news.is_last;
        failure_ = news.failure;
        on_news_();
      }
    });
  });
}

}  // namespace server
