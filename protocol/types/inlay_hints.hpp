#pragma once

#include <string>

#include "protocol/types/basic.hpp"

namespace lsp {

struct InlayHint {
  Position position;
  std::string label;
  bool padding_left = false;
  LSP_FIELDS(position, label, padding_left)
};

}  // namespace lsp
