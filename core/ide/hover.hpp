#pragma once

#include <optional>
#include <string>

#include "core/check/script.hpp"
#include "core/ide/markup.hpp"

namespace dlg {

struct Hover {
  Range range;
  std::string text;
};

std::optional<Hover> hover_at(const Script& script, Offset offset, MarkupKind kind);

}  // namespace dlg
