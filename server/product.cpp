#include "server/product.hpp"

namespace server {

std::string product_version() { return PRODUCT_VERSION; }

}  // namespace server
