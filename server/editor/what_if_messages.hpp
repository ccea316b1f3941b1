#pragma once

// As docs/protocol.md promises them.

#include <map>

#include "core/analysis/figures.hpp"
#include "protocol/json.hpp"
#include "protocol/types/basic.hpp"

namespace server {

constexpr const char* what_if_command = "dialogue-lsp.whatIf";
constexpr const char* what_if_options_command = "dialogue-lsp.whatIfOptions";

using TypedValues = std::map<std::string, lsp::Json>;

struct WhatIfParams {
  lsp::TextDocumentIdentifier text_document;
  std::optional<std::string> from;
  std::optional<TypedValues> set;
  std::optional<std::string> player;
  LSP_FIELDS(text_document, from, set, player)
};

// Throws lsp::Error for a value of the wrong kind.
dlg::WhatIf what_if_in(const std::optional<std::string>& from, const std::optional<TypedValues>& set);

struct WhatIfState {
  // The what-if under which a story was linked, as the script at `path` would send it. With no story, it is off.
  WhatIfState(std::string uri, std::string story_uri, const dlg::StudiedStory* linked = nullptr,
              std::string_view path = {});

  lsp::TextDocumentIdentifier text_document;
  std::string story;
  std::optional<std::string> from;
  std::optional<std::string> place;
  std::map<std::string, std::string> set;
  std::optional<std::string> player;
  std::vector<std::string> notes;
  // Why it was dropped.
  std::optional<std::string> reason;
  LSP_FIELDS(text_document, story, from, place, set, player, notes, reason)
};

struct SceneOption {
  std::string anchor;
  std::string title;
  std::string from;
  std::optional<std::string> script;
  LSP_FIELDS(anchor, title, from, script)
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
  std::vector<std::string> players;
  LSP_FIELDS(current, scenes, keys, players)
};

}  // namespace server
