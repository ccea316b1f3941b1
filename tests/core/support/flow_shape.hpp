#pragma once

#include <string>

#include "core/syntax/snapshot.hpp"

// All that a run can do, with the odds, as a text that is equal for scripts that play alike. It sees through headings,
// jumps and lines that only jump. Keys are numbered as they are met, and other names and words are left out.
std::string flow_shape(const dlg::Snapshot& snapshot);
