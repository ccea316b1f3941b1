#pragma once

// As docs/protocol.md promises them.

#include <map>

#include "core/odds/story.hpp"
#include "protocol/json.hpp"
#include "protocol/types/basic.hpp"

namespace server {

constexpr const char* what_if_command = "dialogue-lsp.whatIf";
constexpr const char* what_if_options_command = "dialogue-lsp.whatIfOptions";

struct WhatIfParams {
  lsp::TextDocumentIdentifier text_document;
  std::optional<std::string> from;
  std::optional<std::map<std::string, lsp::Json>> set;
  LSP_FIELDS(text_document, from, set)
};

struct WhatIfState {
  WhatIfState(std::string uri, const dlg::WhatIf& what_if)
      : text_document{std::move(uri)},
        from(what_if.from.empty() ? std::nullopt : std::optional(what_if.from)),
        set(what_if.settings.begin(), what_if.settings.end()) {}

  lsp::TextDocumentIdentifier text_document;
  std::optional<std::string> from;
  std::map<std::string, std::string> set;
  // Why it was dropped.
  std::optional<std::string> reason;
  LSP_FIELDS(text_document, from, set, reason)
};

struct SceneOption {
  std::string anchor;
  std::string title;
  LSP_FIELDS(anchor, title)
};

struct KeyOption {
  std::string name;
  // A variable's type, or else "condition" or "weight".
  std::string type;
  std::optional<std::string> start;
  std::vector<std::string> choices;
  std::optional<std::string> doc;
  LSP_FIELDS(name, type, start, choices, doc)
};

struct WhatIfOptions {
  WhatIfState current;
  std::vector<SceneOption> scenes;
  std::vector<KeyOption> keys;
  LSP_FIELDS(current, scenes, keys)
};

}  // namespace server
