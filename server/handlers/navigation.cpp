#include "server/handlers/handlers.hpp"

namespace server {

void bind_navigation(Session& /*session*/) {}

}  // namespace server
