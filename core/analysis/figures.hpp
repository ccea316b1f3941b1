#pragma once

// A story's odds as they are shown. This is where a program's numbers meet the story's words and its doubts.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/doubts.hpp"
#include "core/analysis/figure.hpp"
#include "core/story/settable.hpp"

namespace dlg {

// A story with all that can be said of it without a solve.
struct StudiedStory : Story {
  explicit StudiedStory(Story story) : Story(std::move(story)), doubts(*this), overwrites(overwrites_in(*this)) {}

  Doubts doubts;
  std::vector<Overwrite> overwrites;
};

// A command as it is written, or else a phrase.
std::string name_of(const Gap& gap);

struct Ending {
  SceneId scene = 0;
  Figure chance;
  // The worst and the best that a player could do, where those are known.
  std::optional<Extent> extremes;
};

struct OddsWarning {
  // A name for programs, such as "zero-total".
  std::string_view kind;
  std::string message;
  // Nothing where it is about the whole story.
  std::optional<StepRef> step;
};

// Cheap to make and to copy, and any thread may read it.
class Figures {
 public:
  // The odds are those of the story's onward program.
  Figures(std::shared_ptr<const StudiedStory> story, std::shared_ptr<const Odds> odds);

  // The same odds, for another story with that program.
  Figures for_story(std::shared_ptr<const StudiedStory> story) const { return {std::move(story), odds_}; }

  const StudiedStory& story() const { return *story_; }
  const Odds& odds() const { return *odds_; }
  bool has_details() const { return odds_->details.has_value(); }

  Figure scene(SceneId id) const;
  // Nothing if no run can be written to end there.
  std::optional<Ending> ending(SceneId id) const;
  Figure never_ends() const;

  // These need the details. An arm's figures are those of a run's first arrival, and nothing if none arrives or asks.
  Figure passed(OpId mark_or_fork) const;
  Figure route(std::size_t number) const;
  std::optional<Figure> taken(StepRef arm) const;
  std::optional<Figure> open(StepRef arm) const;
  // Nothing when some runs never end.
  std::optional<double> mean_visits(OpId mark) const;

  // The undescribed keys that a run can meet, sorted: anywhere, or in one script.
  std::vector<std::string> assumptions() const;
  std::vector<std::string> assumptions_in(ScriptId script) const;
  // What a `≈` is due to: those keys, and then the gaps. The second walks the story to keep to what leads to the marks.
  std::vector<std::string> undescribed() const;
  std::vector<std::string> undescribed_before(std::vector<OpId> marks) const;
  bool has_gaps() const { return has_gaps_; }

  // The variables that make the scenes and endings too many to solve. A command that runs once is `Name()`.
  std::vector<std::string> too_large_for() const;

  std::vector<OddsWarning> warnings() const;

 private:
  bool is_met(OpId op) const { return op < odds_->is_met.size() && odds_->is_met[op]; }
  bool may_meet(const Gap& gap) const { return is_met(gap.mark); }
  bool is_assumed(OpId op) const;
  // Where the routes settle it, `find` is not asked.
  template <typename Find>
  Figure figure_at(OpId op, const Find& find) const;
  std::optional<Figure> arm_figure(StepRef arm, std::optional<Chance> ArmOdds::* which) const;
  template <typename IsWanted>
  std::vector<std::string> keys_at(OpId first, OpId last, const IsWanted& is_wanted) const;
  template <typename IsWanted>
  std::vector<std::string> with_gaps(std::vector<std::string> names, const IsWanted& is_wanted) const;

  std::shared_ptr<const StudiedStory> story_;
  std::shared_ptr<const Odds> odds_;
  bool has_gaps_;
};

}  // namespace dlg
