#include "core/ide/completion/completion.hpp"

#include "core/ide/completion/settings_offers.hpp"
#include "protocol/types/completion.hpp"
#include "server/convert/places.hpp"
#include "server/editor/world_view.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using dlg::completion::ItemKind;

lsp::CompletionItemKind icon_of(ItemKind kind) {
  switch (kind) {
    case ItemKind::speaker:
      return lsp::CompletionItemKind::class_;
    case ItemKind::tag:
      return lsp::CompletionItemKind::property;
    case ItemKind::scene:
      return lsp::CompletionItemKind::reference;
    case ItemKind::script:
      return lsp::CompletionItemKind::file;
    case ItemKind::key:
      return lsp::CompletionItemKind::variable;
    case ItemKind::command:
      return lsp::CompletionItemKind::function;
    case ItemKind::keyword:
      return lsp::CompletionItemKind::keyword;
    case ItemKind::weight:
      return lsp::CompletionItemKind::unit;
    case ItemKind::value:
      break;
  }
  return lsp::CompletionItemKind::value;
}

std::optional<std::string> unless_empty(std::string text) {
  return text.empty() ? std::nullopt : std::optional(std::move(text));
}

lsp::CompletionList to_list(dlg::completion::Offer offer, lsp::Range range, bool snippets) {
  lsp::CompletionList list{offer.is_partial};
  for (dlg::completion::Item& item : offer.items) {
    const bool is_snippet = snippets && !item.snippet.empty();
    list.items.push_back({
        .label = std::move(item.label),
        .kind = icon_of(item.kind),
        .detail = unless_empty(std::move(item.detail)),
        .documentation = unless_empty(std::move(item.documentation)),
        // Numbers of one length, which sort as text does.
        .sort_text = std::to_string(dlg::completion::max_items + list.items.size()),
        .filter_text = unless_empty(std::move(item.filter)),
        .insert_text_format = is_snippet ? std::optional(lsp::InsertTextFormat::snippet) : std::nullopt,
        .text_edit = {range, std::move(is_snippet ? item.snippet : item.text)},
    });
  }
  return list;
}

lsp::Deferred<lsp::CompletionList> completion_in_settings(Session& session, const lsp::CompletionParams& params) {
  const lsp::Uri uri = session.workspace.uri_of(params.text_document.uri);
  const Document* document = session.workspace.find(uri);
  if (document == nullptr || !document->script || !document->is_settings) {
    return {};
  }
  return {[buffer = document->script->snapshot(), position = from_lsp(params.position), encoding = session.encoding,
           snippets = session.client.snippets, uri, world = PendingWorld(session)](const std::stop_token& /*stop*/) {
    const auto places = [&] { return dlg::completion::places_under(world.now().world, uri.key()); };
    auto [range, offer] =
        dlg::completion::complete_settings(buffer.text(), buffer.offset(position, encoding), uri.name(), places);
    return to_list(std::move(offer), to_lsp(dlg::PositionMap(buffer, encoding).positions(range)), snippets);
  }};
}

// Editors ask at every word of speech, so finding that there is nothing to offer stays on the loop.
lsp::Deferred<lsp::CompletionList> completion(Session& session, const lsp::CompletionParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return completion_in_settings(session, params);
  }
  const dlg::Snapshot& snapshot = document->script->snapshot();
  const bool by_trigger =
      params.context && params.context->trigger_kind == lsp::CompletionTriggerKind::trigger_character;
  std::optional<dlg::completion::Site> found =
      dlg::completion::site_at(snapshot, snapshot.offset(from_lsp(params.position), session.encoding), by_trigger);
  if (!found) {
    return {[](const std::stop_token& /*stop*/) { return lsp::CompletionList{}; }, /*is_quick=*/true};
  }
  const lsp::Range range = to_lsp(dlg::PositionMap(snapshot, session.encoding).positions(found->range));
  return {[pending = PendingWorld(session), path = session.workspace.uri_of(params.text_document.uri).key(),
           site = std::move(*found), range](const std::stop_token& stop) {
    const WorldView view = dlg::completion::needs_project(site) ? pending.complete(stop) : pending.now();
    return to_list(dlg::completion::complete({view.world, path}, site), range, view.client.snippets);
  }};
}

}  // namespace

void bind_completion(Session& session) { session.endpoint.on("textDocument/completion", session, completion); }

}  // namespace server
