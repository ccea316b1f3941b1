#pragma once

// The scripts in which a name means the same thing. Digests say which are worth reading.

#include <functional>
#include <stop_token>

#include "core/ide/navigation/mention.hpp"

namespace dlg::navigation {

using ScriptVisitor = std::function<void(const std::string& path, const Snapshot&)>;

// Loads, one at a time and in the order of their paths, the scripts that `wanted` picks and the one at `also`.
void visit_scripts(const World& world,
                   const std::function<bool(const std::string& path, const Config&, const Digest&)>& wanted,
                   const std::string& also, const ScriptVisitor& visit, const std::stop_token& stop);

// Every script that may name the mention's subject.
void visit_scope(const World& world, const Mention& mention, const ScriptVisitor& visit, const std::stop_token& stop);

}  // namespace dlg::navigation
