#include "core/check/chunk_check.hpp"

#include "core/check/codes/block_rules.hpp"
#include "core/check/lints/chunk_lints.hpp"
#include "core/check/lints/list_lints.hpp"
#include "core/text/conflict_marks.hpp"

namespace dlg {

void check_chunk(Chunk& chunk, const Config& config) {
  ChunkReport report(chunk);
  mark_options(chunk);
  check_blocks(ChunkRef{&chunk}, report);
  const std::vector<Range> conflicts = conflict_marks(chunk.text());
  for (const Range mark : conflicts) {
    report.add(Rule::merge_conflict, mark);
  }
  if (std::optional<Diagnostic> fault = nul_fault(chunk.text())) {
    report.add(std::move(*fault));
  } else if (conflicts.empty()) {
    lint_chunk(ChunkRef{&chunk}, config, report);
  }
  if (!chunk.extras) {
    return;
  }
  std::vector<Diagnostic>& diagnostics = chunk.extras->diagnostics;
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) { return !config.severity(diagnostic.rule); });
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.severity = *config.severity(diagnostic.rule);
  }
  sort_diagnostics(diagnostics);
}

}  // namespace dlg
