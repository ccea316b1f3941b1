#pragma once

#include <cstdint>
#include <string>

#include "protocol/fields.hpp"

namespace lsp {

enum class MessageType { error = 1, warning, info, log };

struct ShowMessageParams {
  MessageType type = MessageType::info;
  std::string message;
  LSP_FIELDS(type, message)
};

struct ProgressToken {
  std::int32_t token = 0;
  LSP_FIELDS(token)
};

struct WorkDoneProgress {
  // "begin", "report" or "end".
  std::string kind;
  std::optional<std::string> title;
  std::optional<std::uint32_t> percentage;
  LSP_FIELDS(kind, title, percentage)
};

struct ProgressParams {
  std::int32_t token = 0;
  WorkDoneProgress value;
  LSP_FIELDS(token, value)
};

}  // namespace lsp
