#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/json.hpp"
#include "protocol/types/basic.hpp"

namespace lsp {

struct LensCommand {
  std::string title;
  // Empty for a lens that is only read.
  std::string command;
  std::optional<std::vector<std::string>> arguments;
  LSP_FIELDS(title, command, arguments)
};

struct CodeLens {
  Range range;
  LensCommand command;
  LSP_FIELDS(range, command)
};

struct ExecuteCommandParams {
  std::string command;
  std::optional<std::vector<Json>> arguments;
  LSP_FIELDS(command, arguments)
};

}  // namespace lsp
