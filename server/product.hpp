#pragma once

#include <string>

namespace server {

constexpr const char* product_name = "dialogue-lsp";
std::string product_version();

}  // namespace server
