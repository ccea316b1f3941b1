#pragma once

// Reads the parameters that a what-if and a run have in common.

#include "core/odds/story.hpp"
#include "server/editor/session.hpp"

namespace server {

inline Document& open_script(Session& session, const lsp::TextDocumentIdentifier& identifier) {
  Document* document = session.workspace.find_script(identifier);
  if (document == nullptr) {
    throw lsp::Error(lsp::ErrorCode::invalid_params, identifier.uri + " is not an open script.");
  }
  return *document;
}

inline dlg::WhatIf what_if_in(const std::optional<std::string>& from,
                              const std::optional<std::map<std::string, lsp::Json>>& set) {
  dlg::WhatIf what_if{.from = from.value_or("")};
  what_if.from.erase(0, what_if.from.starts_with('#') ? 1 : 0);
  for (const auto& [key, value] : set.value_or(std::map<std::string, lsp::Json>())) {
    using Kind = lsp::Json::Kind;
    lsp::expect(value.is(Kind::string) || value.is(Kind::number) || value.is(Kind::boolean), key,
                "a string, a number, true or false");
    what_if.settings.emplace_back(key, value.is(Kind::string) ? value.text : lsp::to_json(value));
  }
  return what_if;
}

}  // namespace server
