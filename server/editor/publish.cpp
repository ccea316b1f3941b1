#include "server/editor/publish.hpp"

#include "server/files/file_names.hpp"
#include "server/files/spellings.hpp"
#include "server/system/log.hpp"

namespace server {
namespace {

constexpr std::string_view failure = "Diagnostics could not be brought up to date";

std::vector<lsp::Diagnostic> diagnostics_of(const Session& session, const lsp::Uri& uri, const Document* document) {
  const Audience audience{session.client, session.encoding,
                          [&session](const lsp::Uri& other) { return session.workspace.spelling(other); }};
  if (document != nullptr && !document->script) {
    return {refusal_diagnostic({.refusal = size_refusal()}, session.encoding)};
  }
  if (document != nullptr && !document->is_settings) {
    const dlg::Snapshot& text = document->script->snapshot();
    return script_diagnostics(
        audience, document->spelling, text,
        dlg::diagnostics_with(text, document->script->index(), document->lints, max_published_diagnostics));
  }
  const auto reported = session.settings_reports.find(uri);
  const FileReport report = reported != session.settings_reports.end() ? reported->second : FileReport{uri};
  const SettingsFile* file = session.workspace.settings().find(uri);
  return file != nullptr ? settings_diagnostics(audience, *file, report.examination) : report.diagnostics;
}

void send(Session& session, const lsp::PublishDiagnosticsParams& params) {
  session.endpoint.notify_latest(params.uri, "textDocument/publishDiagnostics", params);
}

void replace_list(Session& session, const lsp::Uri& uri, const Document* document,
                  std::vector<lsp::Diagnostic> diagnostics) {
  lsp::PublishDiagnosticsParams params{.diagnostics = std::move(diagnostics)};
  const auto earlier = session.published.extract(uri);
  if (document != nullptr) {
    params.uri = document->spelling;
    params.version = document->version;
  } else if (earlier || !params.diagnostics.empty()) {
    params.uri = earlier ? earlier.mapped() : uri.text();
  } else {
    return;
  }
  // A client may take two spellings for two files.
  if (earlier && earlier.mapped() != params.uri) {
    send(session, {.uri = earlier.mapped()});
  }
  if (document != nullptr || !params.diagnostics.empty()) {
    session.published.emplace(uri, params.uri);
  }
  send(session, params);
}

// The index will report on such a script, and clearing its list until then would only make it flicker.
bool is_left_to_index(Session& session, const lsp::Uri& uri) {
  return session.workspace.find(uri) == nullptr && is_script_name(uri.name()) && is_regular_file(uri) &&
         Spellings().is_exact(uri);
}

}  // namespace

void publish(Session& session, const lsp::Uri& uri) {
  const Document* document = session.workspace.find(uri);
  containing_faults(failure, [&] { replace_list(session, uri, document, diagnostics_of(session, uri, document)); });
}

void publish(Session& session, FileReport report) {
  if (is_settings_name(report.uri.name())) {
    session.settings_reports.insert_or_assign(report.uri, report);
    publish(session, report.uri);
  } else if (session.workspace.find(report.uri) == nullptr) {
    replace_list(session, report.uri, nullptr, std::move(report.diagnostics));
  }
}

void request_refreshes(Session& session) {
  if (session.client.semantic_tokens_refresh) {
    session.endpoint.request_refresh("workspace/semanticTokens/refresh");
  }
  if (session.client.inlay_hint_refresh) {
    session.endpoint.request_refresh("workspace/inlayHint/refresh");
  }
}

void request_odds_refreshes(Session& session) {
  request_refreshes(session);
  if (session.client.code_lens_refresh) {
    session.endpoint.request_refresh("workspace/codeLens/refresh");
  }
}

Workspace::Changes publish_changes(Session& session) {
  Workspace::Changes changes;
  containing_faults(failure, [&] { changes = session.workspace.settle(); });
  // One that has gone may be spelt as one that has come, whose list must be the last.
  std::vector<lsp::Uri> files(changes.files.begin(), changes.files.end());
  std::ranges::stable_partition(files, [&](const lsp::Uri& uri) { return session.workspace.find(uri) == nullptr; });
  for (const lsp::Uri& uri : files) {
    if (!is_left_to_index(session, uri)) {
      publish(session, uri);
    }
  }
  if (changes.reconfigured) {
    request_odds_refreshes(session);
  }
  return changes;
}

}  // namespace server
