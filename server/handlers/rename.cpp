#include "core/ide/rename/rename.hpp"

#include "protocol/types/rename.hpp"
#include "server/files/spellings.hpp"
#include "server/handlers/at_mention.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using dlg::navigation::Mention;
using MaybeEdit = std::optional<lsp::WorkspaceEdit>;

template <typename Step>
auto unless_refused(const Step& step) {
  try {
    return step();
  } catch (const dlg::renaming::Refusal& refusal) {
    throw lsp::Error(lsp::ErrorCode::request_failed, refusal.what());
  }
}

// Some clients say that they watch files, and then tell of no change.
void look_at_disk(Session& session) {
  session.workspace.reread_settings();
  session.indexer.order(&ProjectIndex::suspect_all);
}

auto prepare_rename(Session& session, const lsp::PositionParams& params) {
  const auto answer = [](const WorldView& view, const Mention& mention, const std::stop_token& /*stop*/) {
    return lsp::PreparedRename{to_lsp(mention.file.positions({&mention.range, 1}, view.world.encoding).front()),
                               unless_refused([&] { return dlg::renaming::current_name(view.world, mention); })};
  };
  return at_mention<lsp::PreparedRename>(session, params, Reach::files_at_hand, answer);
}

auto rename_mention(Session& session, const lsp::RenameParams& params) {
  const auto answer = [name = params.new_name](const WorldView& view, const Mention& mention,
                                               const std::stop_token& stop) {
    return view.edit(unless_refused([&] { return dlg::renaming::rename(view.world, mention, name, stop); }));
  };
  look_at_disk(session);
  return at_mention<lsp::WorkspaceEdit>(session, params, Reach::whole_project, answer);
}

lsp::Deferred<MaybeEdit> will_rename_files(Session& session, const lsp::RenameFilesParams& params) {
  std::vector<dlg::renaming::Move> moves;
  Spellings spellings;
  moves.reserve(params.files.size());
  for (const lsp::FileRename& file : params.files) {
    moves.push_back(
        {spellings.on_disk(lsp::Uri(file.old_uri)).key(), spellings.in_folder_on_disk(lsp::Uri(file.new_uri)).key()});
  }
  look_at_disk(session);
  return {[pending = PendingWorld(session), moves](const std::stop_token& stop) {
    const WorldView view = pending.complete(stop);
    const std::vector<dlg::FileChange> changes = dlg::renaming::follow_moves(view.world, moves, stop);
    return changes.empty() ? std::nullopt : view.edit(changes);
  }};
}

}  // namespace

void bind_rename(Session& session) {
  session.endpoint.on("textDocument/prepareRename", session, prepare_rename);
  session.endpoint.on("textDocument/rename", session, rename_mention);
  session.endpoint.on("workspace/willRenameFiles", session, will_rename_files);
}

}  // namespace server
