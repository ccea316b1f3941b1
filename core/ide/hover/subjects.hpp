#pragma once

// What a hover says of each kind of subject.

#include <optional>
#include <span>

#include "core/ide/hover/markup.hpp"
#include "core/ide/odds/story_view.hpp"
#include "core/ide/viewpoint.hpp"

namespace dlg {

// Who a prefix turns out to mean: their id, tags and number of lines.
void describe_speaker(const Viewpoint& from, NodeRef prefix, Markup& markup);

// The opening lines of the scene that it leads to. Nothing where a diagnostic says all there is to say.
void describe_jump(const Viewpoint& from, NodeRef jump, Markup& markup);

// What a script asks of the game, and how the project uses it. The first takes a condition or a query.
void describe_key(const Viewpoint& from, NodeRef use, Markup& markup);
void describe_command(const Viewpoint& from, NodeRef command, Markup& markup);

struct HoveredWeight {
  NodeRef weight;
  NodeRef option;
  NodeRef list;
  // The nodes around the list, outermost first.
  std::span<const NodeRef> outer;
};

// Leads with the option's probability, and then shows its whole draw.
void describe_weight(const Snapshot& snapshot, const HoveredWeight& hovered, const StoryView& story, Markup& markup);

// Explains another tool's notation at the offset, and gives its range. It writes nothing if there is none.
std::optional<Range> describe_foreign_notation(const Snapshot& snapshot, Offset offset, Markup& markup);

}  // namespace dlg
