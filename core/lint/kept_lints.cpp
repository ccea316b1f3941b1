#include "core/lint/kept_lints.hpp"

#include <algorithm>

namespace dlg {
namespace {

// Text that is added at either end stays outside.
Range moved(Range range, Range replaced, Offset inserted) {
  const auto shifted = [&](Offset offset) { return offset - replaced.size() + inserted; };
  if (replaced.end <= range.begin) {
    return {shifted(range.begin), shifted(range.end)};
  }
  if (range.end <= replaced.begin) {
    return range;
  }
  const Offset begin = range.begin <= replaced.begin ? range.begin : replaced.begin + inserted;
  return {begin, range.end >= replaced.end ? shifted(range.end) : std::max(begin, replaced.begin)};
}

}  // namespace

void KeptLints::follow(Range replaced, Offset inserted) {
  std::erase_if(lints, [&](const Diagnostic& lint) { return replaced.contains(lint.range); });
  for (Diagnostic& lint : lints) {
    lint.range = moved(lint.range, replaced, inserted);
    if (lint.related && !lint.related->in_compiler_settings) {
      lint.related->range = moved(lint.related->range, replaced, inserted);
    }
  }
}

KeptLints keep_lints(std::vector<Diagnostic> lints, std::size_t limit) {
  const std::size_t left_out = keep_gravest(lints, limit);
  return {std::move(lints), left_out};
}

}  // namespace dlg
