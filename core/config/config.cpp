#include "core/config/config.hpp"

namespace dlg {

std::optional<Severity> Config::severity(Rule rule) const {
  if (compiler->disabled.contains(rule)) {
    return std::nullopt;
  }
  const auto level = editor->lints.find(rule);
  return level != editor->lints.end() ? level->second : info(rule).severity;
}

}  // namespace dlg
