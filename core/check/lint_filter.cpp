#include "core/check/lint_filter.hpp"

namespace dlg {

void filter_lints(std::vector<Diagnostic>& diagnostics, const Snapshot& snapshot, const ScriptIndex& index) {
  Silence silence(snapshot, index.ignores());
  std::erase_if(diagnostics, [&](const Diagnostic& found) {
    return !snapshot.config.severity(found.rule) || silence.covers(found.rule, found.range.begin);
  });
  for (Diagnostic& found : diagnostics) {
    found.severity = *snapshot.config.severity(found.rule);
  }
}

}  // namespace dlg
