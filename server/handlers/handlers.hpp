#pragma once

// Each file in this folder handles one group of methods, and binds them to the session's endpoint.

#include "protocol/types/semantic_tokens.hpp"
#include "server/editor/session.hpp"

namespace server {

void bind_lifecycle(Session& session);
void bind_sync(Session& session);
void bind_semantic_tokens(Session& session);
void bind_hover(Session& session);
void bind_inlay_hints(Session& session);

inline void bind_handlers(Session& session) {
  for (const auto bind : {bind_lifecycle, bind_sync, bind_semantic_tokens, bind_hover, bind_inlay_hints}) {
    bind(session);
  }
}

lsp::SemanticTokensLegend token_legend();

}  // namespace server
