#pragma once

#include <string>

#include "core/catalog/rules.hpp"

namespace server {

// What docs/diagnostics.md says of a rule, as that page was when this was built.
struct RuleHelp {
  std::string description;
  // With the examples.
  std::string markdown;
};

RuleHelp help_for(const dlg::RuleInfo& rule);

}  // namespace server
