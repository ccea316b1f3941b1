#pragma once

#include <optional>
#include <set>

#include "core/analysis/odds.hpp"

namespace dlg {

// What runs meet along the way that their odds must own up to.
class Encounters {
 public:
  void note(const ForkReading& reading) {
    assumed_.insert(reading.guessed.begin(), reading.guessed.end());
    assumed_.insert(reading.unweighted.begin(), reading.unweighted.end());
  }

  void note(const std::optional<Surprise>& surprise) {
    if (surprise) {
      surprises_.insert(*surprise);
    }
  }

  void report(Odds& odds) const {
    odds.assumed = {assumed_.begin(), assumed_.end()};
    odds.surprises = {surprises_.begin(), surprises_.end()};
  }

 private:
  std::set<KeyId> assumed_;
  std::set<Surprise> surprises_;
};

}  // namespace dlg
