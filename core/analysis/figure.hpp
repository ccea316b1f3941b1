#pragma once

#include <optional>
#include <string>

#include "core/analysis/odds.hpp"

namespace dlg {

// A chance, with what it rests on. Every front end words it through here, so each mark has one meaning.
struct Figure {
  double value = 0;
  // Only for an estimate: its 95% interval.
  std::optional<Extent> interval;
  // Something undescribed could change it.
  bool is_assumed = false;

  // "33.3%", or "≈33.3%" if it is assumed. An estimate is "about 33.3%", "under 0.004%" or "over 99.996%".
  std::string brief() const;
  // The same, with "(33% to 33.6%)" after an "about".
  std::string text() const;
  // For a cell that must hold a number: an estimate is never 0 or 1 there, but the middle of its interval.
  double number() const;
  // False only where it is known to be 0.
  bool may_happen() const { return value > 0 || interval; }
};

Figure figure_of(Chance chance, bool is_assumed);

}  // namespace dlg
