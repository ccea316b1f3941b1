#include "server/editor/pending_story.hpp"

#include "protocol/endpoint.hpp"

namespace server {

PendingStory::PendingStory(std::shared_ptr<StoryBoard> board, std::weak_ptr<const void> edition, std::string path)
    : board_(std::move(board)), edition_(std::move(edition)), path_(std::move(path)) {
  const std::lock_guard lock(board_->mutex);
  first_depth_ = board_->notice.depth;
  first_view_ = view_of(board_->notice);
}

dlg::StoryView PendingStory::await(StoryDepth depth) const {
  const std::lock_guard lock(board_->mutex);
  if (first_depth_ >= depth || edition_.expired()) {
    return first_view_;
  }
  if (board_->notice.depth >= depth) {
    return view_of(board_->notice);
  }
  want();
  throw lsp::Postponed{};
}

dlg::StoryView PendingStory::view_of(const StoryBoard::Notice& notice) const {
  // A closed script that nothing leads to is not in the story.
  const auto script = notice.figures ? notice.figures->story().places.find(path_) : std::nullopt;
  return {notice.what_if, notice.figures, script.value_or(0)};
}

}  // namespace server
