#include "core/check/finding.hpp"

#include "core/text/lines.hpp"

namespace dlg {

Range underline(Rule rule, NodeRef node) {
  if (!node.is(Kind::option) || rule == Rule::empty_label) {
    return node.range();
  }
  // An option can run on for pages, so we mark it from its bullet through its weight, or else its first line.
  const std::optional<NodeRef> weight = node.child(Kind::weight);
  return {node.range().begin, weight ? weight->range().end : node.range().begin + line_end(node.source(), 0)};
}

}  // namespace dlg
