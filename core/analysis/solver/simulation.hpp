#pragma once

#include <stop_token>

#include "core/analysis/odds.hpp"

namespace dlg {

// An estimate, with its details, from up to that many runs played with a fixed seed. Throws Stopped.
Odds simulate(const Program& program, std::uint32_t most_runs, const std::stop_token& stop);

}  // namespace dlg
