#pragma once

// Diagnostics as the protocol has them.

#include <functional>
#include <span>

#include "core/syntax/snapshot.hpp"
#include "protocol/client_capabilities.hpp"
#include "protocol/types/diagnostics.hpp"
#include "server/files/settings_cache.hpp"

namespace server {

constexpr std::size_t max_published_diagnostics = 1000;

struct Audience {
  lsp::ClientCapabilities client;
  dlg::Encoding encoding = dlg::Encoding::utf16;
  std::function<std::string(const lsp::Uri&)> spelling = &lsp::Uri::text;
};

std::vector<lsp::Diagnostic> script_diagnostics(const Audience& audience, const std::string& uri,
                                                const dlg::Snapshot& snapshot,
                                                std::span<const dlg::Diagnostic> diagnostics);
std::vector<lsp::Diagnostic> settings_diagnostics(const Audience& audience, const SettingsFile& file,
                                                  const Examination& examination);
lsp::Diagnostic refusal_diagnostic(const FileText& refused, dlg::Encoding encoding);

}  // namespace server
