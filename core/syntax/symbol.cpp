#include "core/syntax/symbol.hpp"

namespace dlg {

std::optional<SymbolKind> symbol_kind(NodeRef node) {
  switch (node.kind()) {
    case Kind::speaker_name:
      return SymbolKind::speaker;
    case Kind::speaker_id:
      return SymbolKind::id;
    case Kind::tag:
      return node.has(Flag::reserved) || node.has(Flag::line_id) ? std::nullopt : std::optional(SymbolKind::tag);
    case Kind::weight:
      return node.variant<WeightKind>() == WeightKind::dynamic ? std::optional(SymbolKind::key) : std::nullopt;
    case Kind::guard:
    case Kind::stray_condition:
    case Kind::query:
      return SymbolKind::key;
    case Kind::command:
      return node.has(Flag::unnamed) ? SymbolKind::default_command : SymbolKind::command;
    default:
      return std::nullopt;
  }
}

}  // namespace dlg
