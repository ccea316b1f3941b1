#pragma once

#include <string>

#include "protocol/types/basic.hpp"

namespace lsp {

struct Hover {
  MarkupContent contents;
  Range range;
  LSP_FIELDS(contents, range)
};

}  // namespace lsp
