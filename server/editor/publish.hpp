#pragma once

#include "server/editor/session.hpp"

namespace server {

// Tells the client what the notifications since the last call have changed.
void publish_changes(Session& session);

}  // namespace server
