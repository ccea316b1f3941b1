#pragma once

#include <optional>
#include <string>

#include "core/syntax/node_ref.hpp"

namespace dlg {

// The names that mean the same in every script. A scene is not among them, since it belongs to one.
enum class SymbolKind : std::uint8_t { speaker, id, tag, key, command, default_command };

struct Symbol {
  SymbolKind kind = SymbolKind::speaker;
  std::string name;
  auto operator<=>(const Symbol&) const = default;
};

// The kind of symbol that a node's value names, if it names one.
std::optional<SymbolKind> symbol_kind(NodeRef node);

}  // namespace dlg
