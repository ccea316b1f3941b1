#include "server/handlers/handlers.hpp"

namespace server {

void bind_code_actions(Session& /*session*/) {}

}  // namespace server
