#pragma once

// What the requests about a name under the cursor share.

#include "core/ide/navigation/mention.hpp"
#include "server/convert/places.hpp"
#include "server/editor/world_view.hpp"

namespace server {

enum class Reach { files_at_hand, whole_project };

// Calls `answer(view, mention, stop)` on the pool. Where the cursor is on no name, the result is null.
template <typename Result, typename Params, typename Answer>
lsp::Deferred<std::optional<Result>> at_mention(Session& session, const Params& params, Reach reach, Answer answer) {
  return {[pending = PendingWorld(session), path = session.workspace.uri_of(params.text_document.uri).key(),
           position = from_lsp(params.position), reach,
           answer = std::move(answer)](const std::stop_token& stop) -> std::optional<Result> {
    const WorldView view = reach == Reach::whole_project ? pending.complete(stop) : pending.now();
    const std::optional<dlg::navigation::Mention> mention = dlg::navigation::mention_at(view.world, path, position);
    return mention ? std::optional<Result>(answer(view, *mention, stop)) : std::nullopt;
  }};
}

}  // namespace server
