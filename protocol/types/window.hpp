#pragma once

#include <string>

#include "protocol/fields.hpp"

namespace lsp {

enum class MessageType { error = 1, warning, info, log };

struct ShowMessageParams {
  MessageType type = MessageType::info;
  std::string message;
  LSP_FIELDS(type, message)
};

}  // namespace lsp
