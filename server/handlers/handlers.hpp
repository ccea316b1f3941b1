#pragma once

// Each file in this folder handles one group of methods, and binds them to the session's endpoint.

#include "protocol/types/semantic_tokens.hpp"
#include "server/editor/session.hpp"

namespace server {

void bind_lifecycle(Session& session);
void bind_sync(Session& session);
void bind_workspace(Session& session);
void bind_semantic_tokens(Session& session);
void bind_hover(Session& session);
void bind_inlay_hints(Session& session);
void bind_completion(Session& session);
void bind_structure(Session& session);
void bind_navigation(Session& session);
void bind_rename(Session& session);
void bind_code_actions(Session& session);
void bind_code_lenses(Session& session);
void bind_what_if(Session& session);
void bind_story(Session& session);
void bind_play(Session& session);
void bind_sending(Session& session);

inline void bind_handlers(Session& session) {
  for (const auto bind : {bind_lifecycle, bind_sync, bind_workspace, bind_semantic_tokens, bind_hover, bind_inlay_hints,
                          bind_completion, bind_structure, bind_navigation, bind_rename, bind_code_actions,
                          bind_code_lenses, bind_what_if, bind_story, bind_play, bind_sending}) {
    bind(session);
  }
}

lsp::SemanticTokensLegend token_legend();
std::vector<std::string> command_names();

}  // namespace server
