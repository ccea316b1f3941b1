#pragma once

#include <vector>

#include "core/check/finding.hpp"
#include "core/odds/choice.hpp"

namespace dlg {

// The rules about a whole list. They read only what its chunks' summaries hold.
std::vector<Finding> check_list(const Choice& choice);

}  // namespace dlg
