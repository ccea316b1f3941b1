#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/check/tables/scene_table.hpp"
#include "core/syntax/snapshot.hpp"

namespace dlg {

constexpr std::string_view end_jump = "=> [End](#END)";

// No scene has it, and no broken jump would come to life by it.
bool is_free_anchor(const SceneTable& scenes, std::string_view anchor);

// Gives out titles whose anchors are free, and differ from each other.
class NewTitles {
 public:
  explicit NewTitles(const SceneTable& scenes) : scenes_(scenes) {}

  // The wanted title, with a number after it if it needs one.
  std::string claim(const std::string& wanted);

 private:
  const SceneTable& scenes_;
  std::set<std::string> claimed_anchors_;
};

// Adds a scene at the end of a script. If play could run off the old end, a jump to END keeps it out of the new scene.
// The body has no final line ending. Nothing if the script ends inside a code block or a comment.
std::optional<TextEdit> append_scene(const Snapshot& snapshot, std::string_view title, std::string_view body = {});

// Whether play can pass the end of these blocks without jumping. Nothing if they end inside a code block or a comment.
std::optional<bool> runs_off_end(std::string_view blocks, const Config& config);

}  // namespace dlg
