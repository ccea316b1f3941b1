#include "server/editor/story_solve.hpp"

#include "server/system/log.hpp"

namespace server {
namespace {

// In a longer story, the lenses do not wait for the worst and best or the details.
constexpr std::size_t most_steps_in_one_pass = 2000;

}  // namespace

StorySolve::StorySolve(EventLoop& loop, std::shared_ptr<const dlg::IndexedStory> index, std::string fingerprint,
                       Listener listener)
    : fingerprint_(std::move(fingerprint)), listener_(std::move(listener)) {
  const std::stop_token stop = stop_.get_token();
  // Unless it has been stopped, this object is still there.
  const auto report = [this, &loop, stop](std::optional<dlg::StoryOdds> found, bool is_last) {
    loop.post([this, stop, is_last, odds = found ? std::make_shared<dlg::StoryOdds>(std::move(*found)) : nullptr] {
      if (!stop.stop_requested()) {
        odds_ = odds ? odds : odds_;
        is_over_ = is_last;
        listener_(*this);
      }
    });
  };
  loop.post_to_solver([report, stop, index = std::move(index)] {
    std::optional<dlg::StoryOdds> odds;
    containing_faults(story_failure, [&] {
      if (!stop.stop_requested() && index->story.flow.steps.size() > most_steps_in_one_pass) {
        report(dlg::solve_story(index->story, {.extremes = false}, stop), false);
      }
      if (!stop.stop_requested()) {
        odds = dlg::solve_story(index->story, {.details = true}, stop);
      }
    });
    report(std::move(odds), true);
  });
}

}  // namespace server
