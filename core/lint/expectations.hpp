#pragma once

// A story's own tests.

#include <functional>
#include <vector>

#include "core/analysis/inquiry.hpp"
#include "core/world/world.hpp"

namespace dlg {

// For the story that starts at that script. Null while the reply is being found elsewhere.
using Asker = std::function<const Reply*(const std::string& start, Inquiry)>;

// `failed-expectation`, in the settings file. Throws Stopped.
std::vector<Diagnostic> failed_expectations(const World& world, const Config& config, const Asker& ask,
                                            const std::stop_token& stop);

}  // namespace dlg
