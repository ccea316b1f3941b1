#include <span>
#include <variant>

#include "core/ide/highlight.hpp"
#include "server/convert/places.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using TokensOrDelta = std::variant<lsp::SemanticTokens, lsp::SemanticTokensDelta>;

constexpr std::uint32_t numbers_per_token = 5;
// The tokens of this much text take about as long as handing the request to the pool.
constexpr std::size_t quick_bytes = std::size_t{8} << 10;

std::vector<std::uint32_t> encode_tokens(std::span<const dlg::Token> tokens, dlg::Position previous = {}) {
  std::vector<std::uint32_t> data;
  data.reserve(tokens.size() * numbers_per_token);
  for (const dlg::Token& token : tokens) {
    const std::uint32_t lines = token.start.line - previous.line;
    const std::uint32_t columns = token.start.column - (lines == 0 ? previous.column : 0);
    const std::uint32_t modifier_bit = (1U << static_cast<unsigned>(token.modifier)) >> 1;
    data.insert(data.end(), {lines, columns, token.length, static_cast<std::uint32_t>(token.type), modifier_bit});
    previous = token.start;
  }
  return data;
}

template <typename Result>
lsp::Deferred<Result> tokens_in(const dlg::Snapshot& snapshot, dlg::Range range, dlg::Encoding encoding,
                                const std::optional<std::string>& result_id) {
  const auto work = [=](const std::stop_token& /*stop*/) -> Result {
    return lsp::SemanticTokens{result_id, encode_tokens(dlg::tokens_in(snapshot, range, encoding))};
  };
  return {work, range.size() <= quick_bytes};
}

template <typename Result>
lsp::Deferred<Result> all_tokens(Document& document, dlg::Encoding encoding) {
  const dlg::Snapshot& snapshot = document.script->snapshot();
  return tokens_in<Result>(snapshot, {0, snapshot.size()}, encoding, document.sent_tokens.remember(snapshot));
}

bool differ_little(const dlg::Snapshot& before, const dlg::Snapshot& after) {
  const std::size_t shared =
      before.chunks.shared_start(after.chunks).bytes + before.chunks.shared_end(after.chunks).bytes;
  return std::max(before.size(), after.size()) <= shared + quick_bytes;
}

lsp::Deferred<lsp::SemanticTokens> full_tokens(Session& session, const lsp::DocumentParams& params) {
  Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  return all_tokens<lsp::SemanticTokens>(*document, session.encoding);
}

lsp::Deferred<lsp::SemanticTokens> range_tokens(Session& session, const lsp::RangeParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  const dlg::Snapshot& snapshot = document->script->snapshot();
  const dlg::Range range = offsets_in(snapshot, from_lsp(params.range), session.encoding);
  return tokens_in<lsp::SemanticTokens>(snapshot, range, session.encoding, std::nullopt);
}

lsp::Deferred<TokensOrDelta> token_delta(Session& session, const lsp::SemanticTokensDeltaParams& params) {
  Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  const std::optional<dlg::Snapshot> before = document->sent_tokens.recall(params.previous_result_id);
  if (!before) {
    return all_tokens<TokensOrDelta>(*document, session.encoding);
  }
  const dlg::Snapshot& after = document->script->snapshot();
  const auto work = [before, after, encoding = session.encoding, result_id = document->sent_tokens.remember(after)](
                        const std::stop_token& /*stop*/) -> TokensOrDelta {
    lsp::SemanticTokensDelta delta{.result_id = result_id};
    if (const std::optional<dlg::TokenChange> change = dlg::token_change(*before, after, encoding)) {
      delta.edits.push_back({.start = static_cast<std::uint32_t>(change->first) * numbers_per_token,
                             .delete_count = static_cast<std::uint32_t>(change->removed) * numbers_per_token,
                             .data = encode_tokens(change->inserted, change->previous_start)});
    }
    return delta;
  };
  return {work, differ_little(*before, after)};
}

}  // namespace

// In the order of dlg::TokenType, and of dlg::TokenModifier after `none`.
lsp::SemanticTokensLegend token_legend() {
  return {.token_types = {"class", "decorator", "keyword", "macro", "parameter", "function", "number", "comment"},
          .token_modifiers = {"declaration", "auto", "dynamic", "lineId"}};
}

void bind_semantic_tokens(Session& session) {
  session.endpoint.on("textDocument/semanticTokens/full", session, full_tokens);
  session.endpoint.on("textDocument/semanticTokens/full/delta", session, token_delta);
  session.endpoint.on("textDocument/semanticTokens/range", session, range_tokens);
}

}  // namespace server
