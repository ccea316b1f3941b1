#pragma once

#include <limits>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/check/lints/flow_lints.hpp"
#include "core/check/script.hpp"
#include "core/project/kept_lints.hpp"
#include "core/project/project.hpp"

namespace dlg {

// The lints that read a whole script or look into others, with settings and ignore comments applied, in document order.
std::vector<Diagnostic> background_lints(const Project& project, const std::string& path, const Snapshot& snapshot,
                                         const std::stop_token& stop);

// All that there is to say of a script, for a caller that checks many and so keeps track of their entrances.
std::vector<Diagnostic> all_diagnostics(const Project& project, const std::string& path, const Script& script,
                                        const Entrances& entrances,
                                        std::size_t limit = std::numeric_limits<std::size_t>::max());

// What `all_diagnostics` gives whatever the entrances, provided that `all_links_arrive`. Nothing if it has a flow lint.
std::optional<std::vector<Diagnostic>> diagnostics_alone(const Script& script, std::size_t limit);

// A script's own diagnostics and its background lints as one list, under the limit of Script::diagnostics.
std::vector<Diagnostic> diagnostics_with(const Script& script, const KeptLints& background, std::size_t limit);

}  // namespace dlg
