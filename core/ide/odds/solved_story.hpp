#pragma once

// A story's odds, found by the nodes of a script. They serve every version whose chunks have the same summaries, so
// take words and positions from the version at hand, and never from the story's own.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/odds/choice.hpp"
#include "core/odds/footing.hpp"
#include "core/odds/story_odds.hpp"

namespace dlg {

class IndexedStory {
 public:
  struct ArmPlace {
    Place place;
    StepId fork = 0;
    std::uint32_t arm = 0;
  };

  // It finds the nodes of one script in the flow. Throws WhatIfMistake.
  IndexedStory(Flow flow, const WhatIf& supposed, ScriptId own = 0);

  std::optional<SceneId> scene_at(NodeRef heading) const;
  // By its option, its marker or its condition.
  std::optional<ArmPlace> arm_at(NodeRef node) const;

  Story story;
  WhatIf what_if;
  ScriptId script;

 private:
  std::vector<ArmPlace> arms_;
};

struct SolvedStory {
  std::shared_ptr<const IndexedStory> index;
  std::shared_ptr<const StoryOdds> odds;

  const Flow& flow() const { return index->story.flow; }
  // Null if no run ends in the scene.
  const EndingOdds* ending_in(SceneId scene) const;
  // "33.3%", "≈33.3%" where something was assumed, or "33.3% ± 0.3%" for an estimate.
  std::string figure(double probability, Footing footing) const;
  // The same for one of the details, which can be estimates on their own.
  std::string detail(double probability, Footing footing) const;
  // For any chance about an arm: that it is open, taken or passed.
  Footing footing(const IndexedStory::ArmPlace& place) const;
  // The undescribed keys that a run can meet before one of the steps, sorted.
  std::vector<std::string> assumptions_before(std::vector<StepId> steps) const;
};

// What a hover or a hint may know beyond its script.
struct StoryView {
  WhatIf what_if;
  std::optional<SolvedStory> solved;

  // Null unless the details are ready.
  const StoryDetails* details() const { return solved && solved->odds->details ? &*solved->odds->details : nullptr; }
  // For each option, the chance that it is drawn at a run's first arrival. Empty if that is not known.
  std::vector<double> first_draw(const Choice& choice) const;
  // One of those chances, as it is shown.
  std::string first_draw_figure(const OptionHead& head, double probability) const;
};

// A draw with its dynamic weights at their starting values, which takes no solving.
struct StartingDraw {
  StartingDraw(const Choice& choice, const Snapshot& snapshot, const WhatIf& what_if);

  std::vector<Stake> stakes;
  // Every dynamic weight has a value.
  bool is_known = true;
  // A command changes one.
  bool can_change = false;

  bool needs_solving() const { return is_known && can_change; }
};

}  // namespace dlg
