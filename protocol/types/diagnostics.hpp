#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/types/basic.hpp"

namespace lsp {

enum class DiagnosticSeverity { error = 1, warning, information, hint };

enum class DiagnosticTag { unnecessary = 1, deprecated };

struct DiagnosticRelatedInformation {
  Location location;
  std::string message;
  LSP_FIELDS(location, message)
};

struct Diagnostic {
  Range range;
  DiagnosticSeverity severity = DiagnosticSeverity::error;
  std::string code;
  std::string source;
  std::string message;
  std::optional<std::vector<DiagnosticRelatedInformation>> related_information;
  std::optional<std::vector<DiagnosticTag>> tags;
  LSP_FIELDS(range, severity, code, source, message, related_information, tags)
};

struct PublishDiagnosticsParams {
  std::string uri;
  std::optional<std::int32_t> version;
  std::vector<Diagnostic> diagnostics;
  LSP_FIELDS(uri, version, diagnostics)
};

}  // namespace lsp
