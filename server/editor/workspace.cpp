#include "server/editor/workspace.hpp"

#include "protocol/error.hpp"
#include "server/files/file_names.hpp"
#include "server/files/spellings.hpp"

namespace server {

void Workspace::open(std::string spelling, std::int32_t version, std::string_view text) {
  const lsp::Uri given(spelling);
  const lsp::Uri uri = Spellings().on_disk(given);
  if (uri != given) {
    respelt_.insert_or_assign(given, uri);
  }
  Document document{.spelling = std::move(spelling),
                    .path = uri.key(),
                    .version = version,
                    .is_settings = is_settings_name(uri.name())};
  if (!document.is_settings) {
    // Not every client watches files, and none watches outside its folders.
    settings_.reread_above(uri);
    document.settings = settings_.settings_for(uri);
  }
  document.replace(text);
  note_new_text(uri, documents_.insert_or_assign(uri, std::move(document)).first->second);
}

void Workspace::change(const lsp::Uri& uri, std::int32_t version, const std::vector<Edit>& edits,
                       dlg::Encoding encoding) {
  Document* document = find(uri);
  if (document == nullptr) {
    throw lsp::Error(lsp::ErrorCode::invalid_params, uri.text() + " is not open.");
  }
  document->version = version;
  for (const Edit& edit : edits) {
    if (edit.range) {
      document->edit(*edit.range, encoding, edit.text);
    } else {
      document->replace(edit.text);
    }
  }
  note_new_text(uri, *document);
}

void Workspace::close(const lsp::Uri& uri) {
  if (const auto closed = documents_.extract(uri)) {
    if (closed.mapped().is_settings) {
      settings_.close_buffer(uri);
    }
    changes_.files.insert(uri);
    changes_.closed.insert(uri);
    std::erase_if(respelt_, [&](const auto& entry) { return entry.second == uri; });
  }
}

void Workspace::follow_respellings() {
  Spellings spellings;
  std::vector<lsp::Uri> outdated;
  for (const auto& [uri, document] : documents_) {
    if (document.script && !spellings.is_exact(uri)) {
      outdated.push_back(uri);
    }
  }
  for (const lsp::Uri& uri : outdated) {
    const Document& document = *find(uri);
    auto [spelling, version, text] =
        std::tuple(document.spelling, document.version, document.script->snapshot().text());
    close(uri);
    open(std::move(spelling), version, text);
  }
}

Workspace::Changes Workspace::settle() {
  Changes changes = std::exchange(changes_, {});
  SettingsCache::Changes settings_changes = settings_.take_changes();
  changes.files.merge(settings_changes.files);
  if (settings_changes.outdates_scripts) {
    reconfigure_scripts(changes);
    changes.touches_closed_files = true;
  }
  if (!changes.closed.empty() || settings_changes.outdates_scripts) {
    settings_.forget_unused();
    changes.files.merge(settings_.take_changes().files);
  }
  return changes;
}

lsp::Uri Workspace::uri_of(const std::string& spelling) const {
  const lsp::Uri given(spelling);
  const auto found = respelt_.find(given);
  return found != respelt_.end() ? found->second : given;
}

Document* Workspace::find(const lsp::Uri& uri) {
  const auto found = documents_.find(uri);
  return found != documents_.end() ? &found->second : nullptr;
}

Document* Workspace::find_script(const lsp::TextDocumentIdentifier& identifier) {
  Document* document = find(uri_of(identifier.uri));
  return document != nullptr && document->script && !document->is_settings ? document : nullptr;
}

std::string Workspace::spelling(const lsp::Uri& uri) const {
  const auto found = documents_.find(uri);
  return found != documents_.end() ? found->second.spelling : uri.text();
}

void Workspace::note_new_text(const lsp::Uri& uri, const Document& document) {
  changes_.files.insert(uri);
  if (document.is_settings && document.script) {
    settings_.set_buffer(uri, document.script->snapshot().text());
  }
}

void Workspace::reconfigure_scripts(Changes& changes) {
  for (auto& [uri, document] : documents_) {
    if (!document.is_settings && document.configure(settings_.settings_for(uri))) {
      changes.files.insert(uri);
      changes.reconfigured = true;
    }
  }
}

}  // namespace server
