#include "core/fix/fix.hpp"

#include "core/fix/lint_fixes.hpp"

namespace dlg {

std::vector<Fix> fixes_for(const FixContext& context, const Diagnostic& diagnostic) {
  return info(diagnostic.rule).origin == Origin::lint ? lint_fixes(context, diagnostic) : std::vector<Fix>();
}

}  // namespace dlg
