#include "server/editor/whole_story.hpp"

#include <set>

#include "core/world/story_start.hpp"

namespace server {

std::vector<std::string> WholeStory::scripts(const WorldView& view) const {
  std::set<std::string> paths{path_};
  const auto add_those_of_story = [&](const auto& scripts) {
    for (const auto& [path, script] : scripts) {
      if (dlg::story_start(script.config, path) == start_) {
        paths.insert(path);
      }
    }
  };
  add_those_of_story(*view.world.indexed);
  add_those_of_story(view.world.open);
  return {paths.begin(), paths.end()};
}

dlg::Figures WholeStory::figures(const WorldView& view, const std::stop_token& stop) const {
  if (const dlg::StoryView solved = pending_.await(StoryDepth::settled); solved.has_details()) {
    // The story that was solved has the words and places of an earlier version.
    const auto story =
        read_story(view.world, {start_, solved.what_if, dlg::Scope::story, scripts(view)}, nullptr, stop).story;
    if (story->onward_program() == solved.figures->story().onward_program()) {
      return solved.figures->for_story(story);
    }
    if (!stop.stop_requested()) {
      pending_.outdate();
    }
  }
  throw lsp::Error(lsp::ErrorCode::content_modified, "The odds of this version were not worked out.");
}

}  // namespace server
