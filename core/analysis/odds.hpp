#pragma once

// What is found out about a program. It names operations, arms and scenes by number, and so holds for every story
// that has this program.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/machine/machine.hpp"

namespace dlg {

enum class Method : std::uint8_t { whole, diagrams, sweep, enumeration };

// Together they keep a solve under 500 MB, and each of its stages to some seconds.
struct SolverLimits {
  // Pairs of a place and a game state that are listed with the routes between them, and those that wait in a sweep.
  std::size_t states = 1'500'000;
  std::size_t transitions = 6'000'000;
  std::size_t waiting_states = 5'500'000;
  // See Budget. Each method gets shares of it.
  std::uint64_t work = 3'000'000'000;
  // Enough for 95% confidence within 0.1 points.
  std::uint32_t runs = 1'000'000;
  // So that tests can try each method by itself.
  std::optional<Method> only;

  bool allows(Method method) const { return only.value_or(method) == method; }
};

struct Chance {
  double value = 0;
  // How many sampled runs it is a share of, or 0 if it is exact.
  std::uint32_t trials = 0;

  bool is_exact() const { return trials == 0; }
};

struct Extent {
  double least = 0;
  double most = 0;
};

struct SceneOdds {
  // That a run passes its start at least once, and that it ends here.
  Chance reached;
  Chance ends;
  // The worst and the best that a player could do for its ending. Nothing until they are asked for, or when
  // they cost too much.
  std::optional<Extent> extremes;
};

// At a run's first arrival at the arm's fork. Nothing if no run arrives, or asks.
struct ArmOdds {
  std::optional<Chance> taken;
  // That its condition is true when it is asked.
  std::optional<Chance> open;
};

struct Details {
  // By mark or fork: the chance of passing it at least once, and how often a run does on average. The means are empty
  // when some runs never end.
  std::vector<Chance> passed;
  std::vector<double> mean_visits;
  std::vector<ArmOdds> arms;
  // For each of the program's.
  std::vector<Chance> routes;
  bool are_means_exact = true;
  // False for those of a first look, which stand in until the real ones are asked for.
  bool is_final = true;

  bool are_chances_exact() const { return std::ranges::all_of(passed, &Chance::is_exact); }
};

// For a player who picks evenly among the open options.
struct Odds {
  // For the figures that are estimates: how many runs were played, and how many of those were stopped unfinished and
  // counted as never ending.
  std::uint32_t runs = 0;
  std::uint32_t stopped_runs = 0;
  // By mark or fork: false only where it is proved that no run comes to it.
  std::vector<bool> is_met;
  // The undescribed keys and the surprises that a run can meet, sorted.
  std::vector<KeyId> assumed;
  std::vector<Surprise> surprises;
  std::vector<SceneOdds> scenes;
  Chance never_ends;
  bool has_sought_extremes = false;
  std::optional<Details> details;
  // What the estimated scenes and endings depend on, with the most used first.
  std::vector<Slot> blamed;

  // Of the scenes and endings.
  bool is_exact() const {
    return never_ends.is_exact() && std::ranges::all_of(scenes, [](const SceneOdds& scene) {
             return scene.reached.is_exact() && scene.ends.is_exact();
           });
  }
};

}  // namespace dlg
