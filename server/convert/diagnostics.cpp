#include "server/convert/diagnostics.hpp"

#include "server/convert/places.hpp"

namespace server {
namespace {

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

void fade_if_unused(lsp::Diagnostic& converted, dlg::Rule rule, const Audience& audience) {
  if ((rule == dlg::Rule::unreachable || rule == dlg::Rule::never_heard || rule == dlg::Rule::unused_name) &&
      audience.client.diagnostic_tags) {
    converted.tags = std::vector{lsp::DiagnosticTag::unnecessary};
  }
}

}  // namespace

std::vector<lsp::Diagnostic> script_diagnostics(const Audience& audience, const std::string& uri,
                                                const dlg::Snapshot& snapshot,
                                                std::span<const dlg::Diagnostic> diagnostics) {
  dlg::PositionMap positions(snapshot, audience.encoding);
  dlg::PositionMap related_positions(snapshot, audience.encoding);
  std::optional<dlg::LineMap> settings_lines;
  std::vector<lsp::Diagnostic> converted;
  for (const dlg::Diagnostic& diagnostic : diagnostics) {
    converted.push_back(convert(diagnostic, positions.positions(diagnostic.range)));
    fade_if_unused(converted.back(), diagnostic.rule, audience);
    if (!diagnostic.related || !audience.client.related_information) {
      continue;
    }
    const dlg::Related& related = *diagnostic.related;
    if (related.in_compiler_settings) {
      if (!settings_lines) {
        settings_lines.emplace(snapshot.config.compiler->text, audience.encoding);
      }
      attach(converted.back(), related, audience.spelling(compiler_settings_uri(snapshot.config)),
             settings_lines->positions(related.range));
    } else {
      attach(converted.back(), related, uri, related_positions.positions(related.range));
    }
  }
  return converted;
}

std::vector<lsp::Diagnostic> settings_diagnostics(const Audience& audience, const SettingsFile& file,
                                                  const Examination& examination) {
  std::vector<lsp::Diagnostic> converted;
  if (!file.content) {
    return converted;
  }
  dlg::LineMap lines(file.content->text, audience.encoding);
  const std::vector<dlg::Diagnostic> all = examination.with(file);
  for (const dlg::Diagnostic& diagnostic : all) {
    if (converted.size() + 1 == max_published_diagnostics && all.size() > max_published_diagnostics) {
      const dlg::Diagnostic notice = dlg::left_out_notice(all.size() - converted.size());
      converted.push_back(convert(notice, lines.positions(diagnostic.range)));
      break;
    }
    converted.push_back(convert(diagnostic, lines.positions(diagnostic.range)));
    fade_if_unused(converted.back(), diagnostic.rule, audience);
    if (diagnostic.related && audience.client.related_information) {
      attach(converted.back(), *diagnostic.related, audience.spelling(file.uri),
             lines.positions(diagnostic.related->range));
    }
  }
  return converted;
}

lsp::Diagnostic refusal_diagnostic(const FileText& refused, dlg::Encoding encoding) {
  return convert(*refused.refusal, dlg::LineMap(refused.text, encoding).positions(refused.refusal->range));
}

}  // namespace server
