#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/json.hpp"
#include "protocol/types/diagnostics.hpp"
#include "protocol/types/edits.hpp"

namespace lsp {

namespace code_action_kind {
constexpr const char* quick_fix = "quickfix";
constexpr const char* rewrite = "refactor.rewrite";
constexpr const char* extract = "refactor.extract";
constexpr const char* source = "source";
}  // namespace code_action_kind

// A diagnostic as a client hands it back. It may be another server's, whose code can be a number or missing.
struct ShownDiagnostic {
  Range range;
  Json code;
  LSP_FIELDS(range, code)
};

enum class CodeActionTrigger { unstated, invoked, automatic };

struct CodeActionContext {
  std::optional<std::vector<ShownDiagnostic>> diagnostics;
  std::optional<std::vector<std::string>> only;
  std::optional<CodeActionTrigger> trigger_kind;
  LSP_FIELDS(diagnostics, only, trigger_kind)
};

struct CodeActionParams {
  TextDocumentIdentifier text_document;
  Range range;
  CodeActionContext context;
  LSP_FIELDS(text_document, range, context)
};

struct CodeAction {
  std::string title;
  std::string kind;
  WorkspaceEdit edit;
  std::optional<std::vector<Diagnostic>> diagnostics;
  std::optional<bool> is_preferred;
  LSP_FIELDS(title, kind, edit, diagnostics, is_preferred)
};

}  // namespace lsp
