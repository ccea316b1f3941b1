#include "server/handlers/handlers.hpp"

namespace server {

void bind_rename(Session& /*session*/) {}

}  // namespace server
