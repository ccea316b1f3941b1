#pragma once

// Knowing a recording's story, and the menu of each of its choices, in scripts that have been edited since.

#include <map>
#include <optional>

#include "core/play/recording.hpp"

namespace dlg {

StoryMarks marks_of(const Story& story);
bool is_same_story(const Story& story, const StoryMarks& marks);

// The story must outlive it.
class MenuFinder {
 public:
  explicit MenuFinder(const Story& story) : story_(story) {}

  ChoiceMarks marks_of(OpId menu, std::size_t option);
  // The option that a recorded choice means in this menu: it may have been moved, or else reworded. In a dd1 code,
  // any menu of the same size will do for that.
  std::optional<std::size_t> option_meant(OpId menu, const PlayInput& choice, bool is_dd1);
  // Whether the choice was made at this menu, and at no other that is more like its marks.
  bool is_own_menu(OpId menu, const PlayInput& choice);

 private:
  struct Menu {
    std::vector<std::uint32_t> labels;
    std::uint32_t sum = 0;
    std::uint32_t cue = 0;
    std::uint32_t scene = 0;
  };

  const Menu& read(OpId menu);
  int likeness(OpId menu, const PlayInput& choice);

  const Story& story_;
  std::map<OpId, Menu> menus_;
};

}  // namespace dlg
