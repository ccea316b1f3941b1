#pragma once

// The odds of a whole story. They name steps, arms and scenes by number, so they hold for any version of the script
// with the same Story::fingerprint().

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/odds/footing.hpp"
#include "core/odds/fork.hpp"

namespace dlg {

// Past any of these we simulate. Together they keep a solve to about a gigabyte and ten seconds.
struct SolverLimits {
  // Pairs of a place and a game state, and the routes between them.
  std::size_t states = 3'000'000;
  std::size_t transitions = 12'000'000;
  // Steps of arithmetic, for each of: the scenes and endings, the worst and best, and the details.
  std::uint64_t work = 3'000'000'000;
  std::size_t runs = 100'000;
};

struct EndingOdds {
  SceneId scene = 0;
  double probability = 0;
  // The worst and the best that a player could do. Nothing in an estimate, or when they cost too much.
  std::optional<double> min;
  std::optional<double> max;
};

// From a scene to a scene's heading, by a jump or by running on.
struct RouteOdds {
  SceneId from = 0;
  SceneId to = 0;
  double probability = 0;
};

struct ArmOdds {
  // That a run takes it at least once.
  double passed = 0;
  // At a run's first arrival at its step: that it is taken, and that its condition is true when asked.
  // Nothing if no run arrives, or asks.
  std::optional<double> taken;
  std::optional<double> open;
};

struct StoryDetails {
  // They can be estimates even where the scenes and endings are exact.
  bool exact = true;
  // By step: the chance of passing it at least once, and how often a run does on average. The means are empty when
  // some runs never end.
  std::vector<double> passed;
  std::vector<double> mean_visits;
  std::vector<ArmOdds> arms;
  // Every route that is written, sorted.
  std::vector<RouteOdds> routes;
};

struct StoryOdds {
  bool exact = true;
  // For an estimate: the widest 95% half-interval, how many runs were played, and how many of those were stopped
  // unfinished and counted as never ending.
  double margin = 0;
  std::size_t runs = 0;
  std::size_t stopped_runs = 0;
  // The undescribed keys that a run can meet, sorted.
  std::vector<std::string> assumptions;
  std::vector<Surprise> surprises;

  // By scene: the chance of passing its heading at least once. Scene 0 has none.
  std::vector<double> scenes;
  // In the order of their scenes, for a player who picks evenly among the open options.
  std::vector<EndingOdds> endings;
  double never_ends = 0;
  std::optional<StoryDetails> details;
  // By step. Empty where nothing is assumed or estimated.
  std::vector<Footing> footings;

  // For a figure about the whole story, and for the chance of passing a step.
  Footing footing() const { return assumptions.empty() ? Footing::described : Footing::assumed; }
  Footing footing(StepId step) const { return footings.empty() ? footing() : footings[step]; }
};

struct OddsRequest {
  bool extremes = true;
  bool details = false;
  SolverLimits limits;
};

// Nothing if it is asked to stop.
std::optional<StoryOdds> solve_story(const Story& story, const OddsRequest& request = {},
                                     const std::stop_token& stop = {});

struct OddsWarning {
  // From 1. Nothing where it is about the whole story.
  std::optional<std::uint32_t> line;
  std::string_view kind;
  std::string message;
  // In a joined flow, the script that has the line.
  std::string_view script;
};

std::vector<OddsWarning> warnings_of(const Flow& flow, const StoryOdds& odds);

}  // namespace dlg
