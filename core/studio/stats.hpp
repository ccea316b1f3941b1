#pragma once

// How much is said in a script, and by whom.

#include <map>
#include <string>
#include <vector>

#include "core/analysis/figures.hpp"

namespace dlg {

// docs/stats.md states the rule.
std::size_t count_words(std::string_view text);

struct Tally {
  std::size_t lines = 0;
  std::size_t words = 0;

  void add(const Tally& other) {
    lines += other.lines;
    words += other.words;
  }
  bool operator==(const Tally&) const = default;
};

// A line counts each time that it plays.
struct AverageRun {
  double lines = 0;
  double words = 0;
};

struct ScriptStats {
  Tally total;
  // Lines that nobody is named for are under nothing.
  std::map<std::optional<std::string>, Tally> speakers;
  // For each of the script's.
  std::vector<Tally> scenes;
  // Nothing when some runs never end.
  std::optional<AverageRun> average;
};

// The figures must have their details.
ScriptStats stats_of(const Figures& figures, ScriptId script);
// Of the whole story. Nothing when some runs never end.
std::optional<AverageRun> average_run(const Figures& figures);

}  // namespace dlg
