#include "core/syntax/tokens.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "core/syntax/grammar.hpp"
#include "core/text/lines.hpp"

namespace dlg {
namespace {

ChunkToken weight_token(const Node& node) {
  switch (static_cast<WeightKind>(node.variant)) {
    case WeightKind::dynamic:
      return {node.range, TokenType::key, TokenModifier::dynamic};
    case WeightKind::automatic:
      return {node.range, TokenType::number, TokenModifier::automatic};
    default:
      return {node.range, TokenType::number};
  }
}

// For a name or an id. In a prefix that has both, the id comes right after the name.
bool is_declared(const Chunk& chunk, const Node& node) {
  if (node.kind == Kind::speaker_id) {
    return std::prev(&node)->kind == Kind::speaker_name;
  }
  return &node != &chunk.nodes.back() && std::next(&node)->kind == Kind::speaker_id;
}

std::optional<ChunkToken> token_of(const Chunk& chunk, const Node& node) {
  switch (node.kind) {
    case Kind::speaker_name:
    case Kind::speaker_id:
      return ChunkToken{node.range, TokenType::speaker,
                        is_declared(chunk, node) ? TokenModifier::declaration : TokenModifier::none};
    case Kind::tag:
      if (node.has(Flag::line_id)) {
        return ChunkToken{node.range, TokenType::ignored, TokenModifier::line_id};
      }
      return ChunkToken{node.range, node.has(Flag::reserved) ? TokenType::reserved : TokenType::tag};
    case Kind::arrow:
    case Kind::keyword:
      return ChunkToken{node.range, TokenType::keyword};
    case Kind::guard:
    case Kind::stray_condition:
    case Kind::query:
      return ChunkToken{node.range, TokenType::key};
    case Kind::command:
      return ChunkToken{node.range, TokenType::command};
    case Kind::weight:
      return weight_token(node);
    case Kind::ignored:
      return ChunkToken{node.range, TokenType::ignored};
    case Kind::jump: {
      const Node& last = (&node)[node.descendants];
      const bool ends_run = last.kind == Kind::target && split_target(chunk.value(node)).ends_run();
      return ends_run ? std::optional(ChunkToken{last.range, TokenType::reserved}) : std::nullopt;
    }
    default:
      return std::nullopt;
  }
}

}  // namespace

void find_tokens(const Chunk& chunk, std::vector<ChunkToken>& tokens) {
  tokens.clear();
  Offset quoted_until = 0;
  for (const Node& node : chunk.nodes) {
    quoted_until = std::max(quoted_until, node.kind == Kind::quote ? node.range.end : 0);
    const std::optional<ChunkToken> token = token_of(chunk, node);
    if (!token) {
      continue;
    }
    // One token for each line, without the margin.
    const std::string_view text = chunk.text().substr(0, token->range.end);
    const std::string_view margin = node.range.begin < quoted_until ? "> \t\r\n" : " \t\r\n";
    for (std::size_t at = token->range.begin; at < text.size();
         at = text.find_first_not_of(margin, tokens.back().range.end)) {
      tokens.push_back({{static_cast<Offset>(at), line_end(text, at)}, token->type, token->modifier});
    }
  }
  if (tokens.size() > 1) {
    std::ranges::sort(tokens, {}, &ChunkToken::range);
  }
}

}  // namespace dlg
