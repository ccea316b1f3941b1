#pragma once

// What is found out about a program. It names operations, arms and scenes by number, and so holds for every story
// that has this program.

#include <cstdint>
#include <optional>
#include <vector>

#include "core/machine/machine.hpp"

namespace dlg {

// Past any of these we simulate. Together they keep a solve to about a gigabyte and ten seconds.
struct SolverLimits {
  // Pairs of a place and a game state, and the routes between them.
  std::size_t states = 3'000'000;
  std::size_t transitions = 12'000'000;
  // Steps of arithmetic, for each of: the scenes and endings, the worst and best, and the details.
  std::uint64_t work = 3'000'000'000;
  std::uint32_t runs = 100'000;
};

struct Chance {
  double value = 0;
  // How many sampled runs it is a share of, or 0 if it is exact.
  std::uint32_t trials = 0;
};

struct Extent {
  double least = 0;
  double most = 0;
};

struct SceneOdds {
  // That a run passes its start at least once, and that it ends here.
  Chance reached;
  Chance ends;
  // The worst and the best that a player could do for its ending. Nothing until they are asked for, in an estimate,
  // or when they cost too much.
  std::optional<Extent> extremes;
};

// At a run's first arrival at the arm's fork. Nothing if no run arrives, or asks.
struct ArmOdds {
  std::optional<Chance> taken;
  // That its condition is true when it is asked.
  std::optional<Chance> open;
};

struct Details {
  // They can be estimates even where the scenes and endings are exact. Then this is the number of runs.
  std::uint32_t runs = 0;
  // By mark or fork: the chance of passing it at least once, and how often a run does on average. The means are empty
  // when some runs never end.
  std::vector<double> passed;
  std::vector<double> mean_visits;
  std::vector<ArmOdds> arms;
  // For each of the program's.
  std::vector<double> routes;
};

// For a player who picks evenly among the open options.
struct Odds {
  // For an estimate: how many runs were played, and how many of those were stopped unfinished and counted as never
  // ending.
  std::uint32_t runs = 0;
  std::uint32_t stopped_runs = 0;
  // By mark or fork: whether any run comes to it. In an estimate, false proves nothing.
  std::vector<bool> is_met;
  // The undescribed keys and the surprises that a run can meet, sorted.
  std::vector<KeyId> assumed;
  std::vector<Surprise> surprises;

  std::vector<SceneOdds> scenes;
  Chance never_ends;
  bool has_sought_extremes = false;
  std::optional<Details> details;

  bool is_exact() const { return runs == 0; }
};

}  // namespace dlg
