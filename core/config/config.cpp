#include "core/config/config.hpp"

namespace dlg {

std::optional<Severity> Config::severity(Rule rule) const {
  if (compiler->disabled.contains(rule)) {
    return std::nullopt;
  }
  return info(rule).severity;
}

}  // namespace dlg
