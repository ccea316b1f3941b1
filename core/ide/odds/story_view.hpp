#pragma once

// A story's odds, found by the nodes of one of its scripts. They serve every version whose chunks have the same
// summaries, so take words and positions from the version at hand, and never from the story's own.

#include <optional>
#include <vector>

#include "core/analysis/figures.hpp"
#include "core/odds/choice.hpp"

namespace dlg {

// What a hover or a hint may know beyond its script.
struct StoryView {
  WhatIf what_if;
  // As much as is solved, and the script's place in that story.
  std::optional<Figures> figures;
  ScriptId script = 0;

  bool has_details() const { return figures && figures->has_details(); }
  // For a heading, a jump, or an arm by its option, its marker or its condition. Nothing until the story is solved.
  std::optional<StepRef> step_at(NodeRef node) const;
  // For each option, the chance that it is drawn at a run's first arrival. Empty if that is not known.
  std::vector<Figure> first_draw(const Choice& choice) const;
};

// A draw with every condition true and its dynamic weights at their starting values, which takes no solving.
struct StartingDraw {
  StartingDraw(const Choice& choice, const Snapshot& snapshot, const WhatIf& what_if);

  std::vector<Stake> stakes;
  // Every dynamic weight has a value.
  bool is_known = true;
  // A command changes one.
  bool can_change = false;
  // The game or the what-if says when one of the conditions is true.
  bool has_known_condition = false;

  // The odds that apply in the story may be others.
  bool needs_solving() const { return is_known && (can_change || has_known_condition); }
};

}  // namespace dlg
