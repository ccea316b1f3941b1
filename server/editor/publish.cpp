#include "server/editor/publish.hpp"

#include "protocol/types/diagnostics.hpp"
#include "server/editor/convert.hpp"
#include "server/system/log.hpp"

namespace server {
namespace {

constexpr std::size_t max_published_diagnostics = 1000;

lsp::Diagnostic convert(const dlg::Diagnostic& diagnostic, dlg::PositionRange range) {
  return {.range = to_lsp(range),
          .severity = static_cast<lsp::DiagnosticSeverity>(diagnostic.severity),
          .code = std::string(diagnostic.code()),
          .source = "dialoguedown",
          .message = diagnostic.message()};
}

void attach(lsp::Diagnostic& diagnostic, const dlg::Related& related, std::string uri, dlg::PositionRange range) {
  diagnostic.related_information.emplace().push_back({{std::move(uri), to_lsp(range)}, related.note});
}

std::vector<lsp::Diagnostic> script_diagnostics(const Session& session, const Document& document) {
  const dlg::Snapshot& snapshot = document.script->snapshot();
  dlg::PositionMap positions(snapshot, session.encoding);
  dlg::PositionMap related_positions(snapshot, session.encoding);
  std::optional<dlg::LineTable> settings_lines;
  std::vector<lsp::Diagnostic> converted;
  for (const dlg::Diagnostic& diagnostic : document.script->diagnostics(max_published_diagnostics)) {
    converted.push_back(convert(diagnostic, positions.positions(diagnostic.range)));
    if (!diagnostic.related || !session.client.related_information) {
      continue;
    }
    const dlg::Related& related = *diagnostic.related;
    if (related.in_compiler_settings) {
      if (!settings_lines) {
        settings_lines.emplace(snapshot.config.compiler->text, session.encoding);
      }
      attach(converted.back(), related, session.workspace.spelling(compiler_settings_uri(snapshot.config)),
             settings_lines->positions(related.range));
    } else {
      attach(converted.back(), related, document.spelling, related_positions.positions(related.range));
    }
  }
  return converted;
}

std::vector<lsp::Diagnostic> settings_diagnostics(const Session& session, const SettingsFile& file) {
  std::vector<lsp::Diagnostic> converted;
  dlg::LineTable lines(file.content->text, session.encoding);
  for (const dlg::Diagnostic& diagnostic : file.diagnostics) {
    if (converted.size() == max_published_diagnostics) {
      const std::string left_out = std::to_string(file.diagnostics.size() - converted.size());
      converted.push_back(convert({dlg::Rule::limit_diagnostics, {}, {left_out}}, lines.positions(diagnostic.range)));
      break;
    }
    converted.push_back(convert(diagnostic, lines.positions(diagnostic.range)));
    if (diagnostic.related && session.client.related_information) {
      attach(converted.back(), *diagnostic.related, session.workspace.spelling(file.uri),
             lines.positions(diagnostic.related->range));
    }
  }
  return converted;
}

std::vector<lsp::Diagnostic> diagnostics_of(const Session& session, const lsp::Uri& uri, const Document* document) {
  if (document != nullptr && !document->script) {
    return {convert(size_refusal(), {})};
  }
  if (document != nullptr && !document->is_settings) {
    return script_diagnostics(session, *document);
  }
  const SettingsFile* file = session.workspace.settings().find(uri);
  return file != nullptr && file->content ? settings_diagnostics(session, *file) : std::vector<lsp::Diagnostic>();
}

void send(Session& session, const lsp::PublishDiagnosticsParams& params) {
  session.endpoint.notify_latest(params.uri, "textDocument/publishDiagnostics", params);
}

void publish(Session& session, const lsp::Uri& uri) {
  const Document* document = session.workspace.find(uri);
  lsp::PublishDiagnosticsParams params{.diagnostics = diagnostics_of(session, uri, document)};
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

void request_refreshes(Session& session) {
  if (session.client.semantic_tokens_refresh) {
    session.endpoint.request_refresh("workspace/semanticTokens/refresh");
  }
  if (session.client.inlay_hint_refresh) {
    session.endpoint.request_refresh("workspace/inlayHint/refresh");
  }
}

template <typename Step>
void containing_faults(Step step) {
  try {
    step();
  } catch (const std::exception& fault) {
    log(LogLevel::error, std::string("Diagnostics could not be brought up to date: ") + fault.what());
  }
}

}  // namespace

void publish_changes(Session& session) {
  Workspace::Changes changes;
  containing_faults([&] { changes = session.workspace.settle(); });
  for (const lsp::Uri& uri : changes.files) {
    containing_faults([&] { publish(session, uri); });
  }
  if (changes.reconfigured) {
    request_refreshes(session);
  }
}

}  // namespace server
