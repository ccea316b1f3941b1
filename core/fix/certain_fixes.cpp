#include "core/fix/certain_fixes.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/check/script.hpp"

namespace dlg {
namespace {

// Far more than fixes that uncover each other take. It ends a pair that would undo each other for ever.
constexpr int max_rounds = 100;

struct Round {
  std::vector<TextEdit> edits;
  std::size_t fixes = 0;
};

Range extent(const Fix& fix) { return {fix.edits.front().range.begin, fix.edits.back().range.end}; }

// Of two fixes that touch, the second waits for the next round.
Round next_round(const FixContext& context, const Script& script) {
  Round round;
  const std::vector<Diagnostic> diagnostics = script.diagnostics();
  // Until it is resolved, the text is nobody's.
  if (std::ranges::count(diagnostics, Rule::merge_conflict, &Diagnostic::rule) > 0) {
    return round;
  }
  for (const Diagnostic& diagnostic : diagnostics) {
    if (round.fixes > 0 && diagnostic.range.end <= round.edits.back().range.end) {
      continue;
    }
    std::vector<Fix> fixes = fixes_for(context, diagnostic);
    const auto fix = std::ranges::find_if(fixes, [](const Fix& offered) {
      return offered.is_certain && offered.other_files.empty() && !offered.edits.empty();
    });
    if (fix != fixes.end() && (round.fixes == 0 || round.edits.back().range.end < extent(*fix).begin)) {
      std::ranges::move(fix->edits, std::back_inserter(round.edits));
      ++round.fixes;
    }
  }
  return round;
}

}  // namespace

FixedText apply_certain_fixes(const World& world, const std::string& path, std::string text, const Config& config) {
  FixedText fixed{std::move(text)};
  for (int count = 0; count < max_rounds && fixed.text.size() <= max_text_bytes; ++count) {
    const Script script(fixed.text, config);
    const Round round = next_round({path, script.snapshot(), script.index(), world, true}, script);
    if (round.fixes == 0) {
      return fixed;
    }
    fixed = {apply_edits(fixed.text, round.edits), fixed.fixes + round.fixes};
  }
  throw std::runtime_error("its fixes do not come to an end");
}

}  // namespace dlg
