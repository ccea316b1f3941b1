#pragma once

// As docs/protocol.md promises them.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/json.hpp"
#include "protocol/types/edits.hpp"

namespace server {

struct StateChange {
  std::string key;
  std::string value;
  LSP_FIELDS(key, value)
};

struct PlayTarget {
  std::string uri;
  std::uint32_t line = 0;
  LSP_FIELDS(uri, line)
};

struct PlayParams {
  lsp::TextDocumentIdentifier text_document;
  std::optional<std::string> code;
  // Text, since JSON's numbers cannot hold 64 bits.
  std::optional<std::string> seed;
  std::optional<std::string> from;
  std::optional<std::map<std::string, lsp::Json>> set;
  std::optional<std::uint32_t> choose;
  std::optional<bool> back;
  std::optional<StateChange> change;
  std::optional<bool> reroll;
  std::optional<std::uint32_t> last;
  std::optional<PlayTarget> to;
  LSP_FIELDS(text_document, code, seed, from, set, choose, back, change, reroll, last, to)
};

struct DrawShare {
  bool open = false;
  double probability = 0;
  std::string percent;
  LSP_FIELDS(open, probability, percent)
};

struct PlayedEvent {
  std::string_view kind;
  std::optional<std::string> uri;
  std::optional<lsp::Range> range;
  std::optional<std::string> name;
  std::optional<std::string> text;
  std::optional<std::uint32_t> number;
  std::optional<std::vector<DrawShare>> odds;
  std::optional<bool> undone;
  std::optional<bool> fixed;
  LSP_FIELDS(kind, uri, range, name, text, number, odds, undone, fixed)
};

struct OfferedOption {
  std::uint32_t number = 0;
  std::string label;
  bool open = false;
  std::string uri;
  lsp::Range range;
  std::optional<std::string> reason;
  LSP_FIELDS(number, label, open, uri, range, reason)
};

struct StateValue {
  std::string name;
  std::optional<std::string> type;
  std::optional<std::string> value;
  std::vector<std::string> choices;
  LSP_FIELDS(name, type, value, choices)
};

struct StartOffer {
  std::string title;
  lsp::WorkspaceEdit edit;
  LSP_FIELDS(title, edit)
};

struct PlayedRun {
  std::string story;
  std::string seed;
  std::string code;
  std::optional<std::string> from;
  std::map<std::string, std::string> set;
  std::uint32_t omitted = 0;
  std::vector<PlayedEvent> transcript;
  std::vector<OfferedOption> options;
  bool can_go_back = false;
  std::vector<StateValue> state;
  std::optional<std::string> misfit;
  std::optional<StartOffer> offer;
  LSP_FIELDS(story, seed, code, from, set, omitted, transcript, options, can_go_back, state, misfit, offer)
};

}  // namespace server
