#include "server/handlers/handlers.hpp"

namespace server {

void bind_structure(Session& /*session*/) {}

}  // namespace server
