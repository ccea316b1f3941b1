#include "server/editor/story_solve.hpp"

#include "core/analysis/analysis.hpp"
#include "server/system/log.hpp"

namespace server {
namespace {

// In a longer story, the lenses do not wait for the worst and best or the details.
constexpr std::size_t most_ops_in_one_pass = 500;

}  // namespace

StorySolve::StorySolve(EventLoop& loop, std::shared_ptr<const dlg::Program> program, std::function<void()> on_news)
    : program_(std::move(program)), on_news_(std::move(on_news)) {
  const std::stop_token stop = stop_.get_token();
  // Unless it has been stopped, this object is still there.
  const auto report = [this, &loop, stop](std::shared_ptr<const dlg::Odds> found, bool is_last) {
    loop.post([this, stop, is_last, found = std::move(found)] {
      if (!stop.stop_requested()) {
        odds_ = found ? found : odds_;
        is_over_ = is_last;
        on_news_();
      }
    });
  };
  loop.post_to_solver([report, stop, solved = program_] {
    std::shared_ptr<const dlg::Odds> whole;
    containing_faults(story_failure, [&] {
      try {
        dlg::Analysis analysis(*solved, {}, stop);
        if (solved->ops.size() > most_ops_in_one_pass) {
          report(std::make_shared<dlg::Odds>(analysis.scenes_and_endings()), false);
        }
        analysis.with_extremes();
        whole = std::make_shared<dlg::Odds>(analysis.with_details());
      } catch (const dlg::Stopped&) {
        log(LogLevel::debug, "A solve was stopped.");
      }
    });
    report(std::move(whole), true);
  });
}

}  // namespace server
