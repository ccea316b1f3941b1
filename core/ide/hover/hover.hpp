#pragma once

#include <optional>
#include <string>

#include "core/ide/hover/markup.hpp"
#include "core/ide/odds/story_view.hpp"
#include "core/ide/viewpoint.hpp"

namespace dlg {

struct Hover {
  Range range;
  std::string text;
};

// The hovers that read only what is near the offset, and so are quick in a script of any size.
std::optional<Hover> hover_at(const Snapshot& snapshot, Offset offset, MarkupKind kind, const StoryView& story = {});

// The hovers that read the whole script, or others. Asking whether there may be one is quick.
bool has_project_hover(const Snapshot& snapshot, Offset offset);
std::optional<Hover> project_hover_at(const Viewpoint& from, Offset offset, MarkupKind kind,
                                      const StoryView& story = {});

enum class StoryNeed : std::uint8_t {
  none,
  // A solve would add to the hover.
  welcome,
  // Without one, the hover would lead with a figure that does not apply, or with none.
  required,
};

// It is quick.
StoryNeed hover_needs_story(const Snapshot& snapshot, Offset offset, const WhatIf& what_if);

}  // namespace dlg
