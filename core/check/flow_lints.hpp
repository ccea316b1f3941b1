#pragma once

#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// `unreachable`, `falls-through` and `endless-loop`, before any setting or ignore comment is applied. They read the
// whole script, so they belong off the keystroke path. `entrances` are the anchors that other scripts jump to.
std::vector<Diagnostic> flow_lints(const Snapshot& snapshot, const std::set<std::string, std::less<>>& entrances,
                                   const std::stop_token& stop = {});

}  // namespace dlg
