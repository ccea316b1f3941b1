#pragma once

#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// The anchors in a script that jumps name together with its file.
using Entrances = std::set<std::string, std::less<>>;

// `unreachable`, `falls-through`, `endless-loop`, `split-menu` and `foreign-jump`, before any setting or ignore
// comment is applied. They read the whole script, so they belong off the keystroke path.
std::vector<Diagnostic> flow_lints(const Snapshot& snapshot, const Entrances& entrances,
                                   const std::stop_token& stop = {});

}  // namespace dlg
