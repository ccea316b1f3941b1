#pragma once

// What one message may hold. The error for a message past a limit starts with `limit_prefix` and the limit's name.

#include <cstddef>
#include <string_view>

namespace lsp {

constexpr std::string_view limit_prefix = "limit-";

constexpr std::size_t max_message_bytes = std::size_t{256} << 20;  // limit-message-size
constexpr std::size_t max_json_depth = 128;                        // limit-json-nesting
constexpr std::size_t max_json_values = 2'000'000;                 // limit-json-values
constexpr std::size_t max_waiting_requests = 4096;                 // limit-requests

}  // namespace lsp
