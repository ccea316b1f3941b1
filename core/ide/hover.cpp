#include "core/ide/hover.hpp"

#include "core/ide/weight_hover.hpp"

namespace dlg {

std::optional<Hover> hover_at(const Script& script, Offset offset, MarkupKind kind) {
  const std::vector<NodeRef> path = script.snapshot().path_at(offset);
  if (path.empty() || !path.back().is(Kind::weight)) {
    return std::nullopt;
  }
  Markup markup(kind);
  describe_weight(script.snapshot(), path, markup);
  return Hover{path.back().range(), markup.text()};
}

}  // namespace dlg
