#pragma once

// What a chance rests on, so that only those that are in doubt are marked as such.

#include <cstdint>
#include <string>
#include <vector>

#include "core/odds/story.hpp"

namespace dlg {

enum class Footing : std::uint8_t {
  certain,    // every route passes the step, or none does, so even an estimate is right
  described,  // no undescribed key can be met on the way
  assumed,
};

// By step, for the chance of passing it at least once. It reads only the routes, so it errs towards doubt.
std::vector<Footing> footings_of(const Story& story, bool meets_undescribed_keys);

// "33.3%", with `≈` where something was assumed and "about" for an estimate.
std::string format_chance(double probability, Footing footing, bool exact);

}  // namespace dlg
