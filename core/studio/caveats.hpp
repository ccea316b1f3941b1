#pragma once

#include <string>
#include <vector>

#include "core/analysis/figures.hpp"

namespace dlg {

// A sentence for each reason to doubt a story's figures, which must have their details.
std::vector<std::string> caveats_of(const Figures& figures);
// The same for the chances in a sheet.
std::vector<std::string> caveats_of_chances(const Figures& figures);

}  // namespace dlg
