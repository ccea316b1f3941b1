#include "protocol/types/lifecycle.hpp"

#include "protocol/types/code_actions.hpp"
#include "protocol/types/workspace.hpp"
#include "server/editor/background.hpp"
#include "server/files/file_names.hpp"
#include "server/handlers/handlers.hpp"
#include "server/product.hpp"

namespace server {
namespace {

// An editor waits while every script is searched for what moves, so it does not ask about files of other kinds.
constexpr const char* image_glob = "**/*.{png,jpg,jpeg,gif,webp,avif,svg,bmp,PNG,JPG,JPEG,GIF,WEBP,AVIF,SVG,BMP}";

// In any letter case.
std::string script_glob() {
  std::string glob = "**/*";
  for (const char c : script_suffix) {
    glob += c == '.' ? std::string{c} : std::string{'[', c, static_cast<char>(c - 'a' + 'A'), ']'};
  }
  return glob;
}

lsp::ServerCapabilities server_capabilities(const Session& session) {
  lsp::ServerCapabilities offered{
      .position_encoding = session.encoding == dlg::Encoding::utf8 ? "utf-8" : "utf-16",
      .text_document_sync = {.open_close = true, .change = lsp::TextDocumentSyncKind::incremental, .save = true},
      .hover_provider = true,
      .inlay_hint_provider = true,
      .semantic_tokens_provider = {.legend = token_legend(), .range = true, .full = {.delta = true}},
      .completion_provider = {.trigger_characters = {"#", "@", "`", ">", "[", "(", "/", "\""}},
      .definition_provider = true,
      .references_provider = true,
      .document_highlight_provider = true,
      .document_symbol_provider = true,
      .workspace_symbol_provider = true,
      .folding_range_provider = true,
      .selection_range_provider = true,
      .rename_provider = true,
      .code_action_provider = true,
      .execute_command_provider = {command_names()},
      .workspace = {.workspace_folders = {.supported = true, .change_notifications = true}},
  };
  if (session.client.prepare_rename) {
    offered.rename_provider = lsp::RenameOptions{.prepare_provider = true};
  }
  if (session.client.code_action_literals) {
    using namespace lsp::code_action_kind;
    offered.code_action_provider = lsp::CodeActionOptions{{quick_fix, rewrite, extract, source}};
  }
  if (session.client.announces_renames) {
    offered.workspace.file_operations.emplace().will_rename.filters = {
        {{script_glob(), "file"}}, {{"**/*", "folder"}}, {{image_glob, "file"}}};
  }
  return offered;
}

lsp::InitializeResult initialize(Session& session, const lsp::InitializeParams& params) {
  session.client = lsp::read_client_capabilities(params.capabilities);
  session.encoding = session.client.utf8_positions ? dlg::Encoding::utf8 : dlg::Encoding::utf16;
  if (params.initialization_options) {
    session.play_command = (*params.initialization_options)["playCommand"].text;
    session.play_to_command = (*params.initialization_options)["playToCommand"].text;
  }
  if (params.process_id) {
    session.watch_process(*params.process_id);
  }
  if (params.workspace_folders && !params.workspace_folders->empty()) {
    session.first_roots = *params.workspace_folders;
  } else if (params.root_uri) {
    session.first_roots = {{*params.root_uri}};
  }
  start_indexing(session);
  return {server_capabilities(session), {product_name, product_version()}};
}

void initialized(Session& session, lsp::Nothing /*params*/) {
  change_roots(session, std::exchange(session.first_roots, {}), {});
  if (!session.client.file_watchers) {
    return;
  }
  lsp::Registration<lsp::WatchedFilesOptions> watch{.id = "files", .method = "workspace/didChangeWatchedFiles"};
  for (const std::string_view name : settings_names) {
    watch.register_options.watchers.push_back({"**/" + std::string(name)});
  }
  watch.register_options.watchers.push_back({script_glob()});
  watch.register_options.watchers.push_back({"**/" + std::string(git_ignore_name)});
  // A folder that is moved or deleted gives one event, under its own name.
  watch.register_options.watchers.push_back({"**/*", lsp::WatchKind::create_and_delete});
  session.endpoint.request("client/registerCapability", lsp::RegistrationParams<lsp::WatchedFilesOptions>{{watch}});
}

}  // namespace

void bind_lifecycle(Session& session) {
  session.endpoint.on("initialize", session, initialize);
  session.endpoint.on("initialized", session, initialized);
}

}  // namespace server
