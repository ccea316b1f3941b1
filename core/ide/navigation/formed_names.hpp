#pragma once

// The variables that a call names through its arguments: `Trust("oda")` names `trust_oda`.

#include <string>
#include <vector>

#include "core/game/game.hpp"
#include "core/script/digest.hpp"
#include "core/syntax/reading.hpp"

namespace dlg::navigation {

struct FormedName {
  NodeRef argument;
  std::string name;
  std::string_view pattern;
};

// Nothing for a node that is no call.
std::vector<FormedName> names_formed_by(NodeRef node, const Game& game);

bool may_form(const Digest& digest, std::string_view name, const Game& game);

}  // namespace dlg::navigation
