#include "server/handlers/handlers.hpp"

namespace server {

void bind_completion(Session& /*session*/) {}

}  // namespace server
