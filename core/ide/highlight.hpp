#pragma once

#include <optional>
#include <vector>

#include "core/syntax/snapshot.hpp"
#include "core/syntax/tokens.hpp"

namespace dlg {

struct Token {
  Position start;
  std::uint32_t length = 0;
  TokenType type = TokenType::keyword;
  TokenModifier modifier = TokenModifier::none;
  bool operator==(const Token&) const = default;
};

// The tokens that touch a range, in order.
std::vector<Token> tokens_in(const Snapshot& snapshot, Range range, Encoding encoding);

// Turns one version's list of tokens into another's, for lists that give each start relative to the one before.
struct TokenChange {
  std::size_t first = 0;
  std::size_t removed = 0;
  // The start of the token before `first`, or 0:0.
  Position previous_start;
  std::vector<Token> inserted;
};

// Costs what lies between the first and the last difference. Nothing if the lists are equal.
std::optional<TokenChange> token_change(const Snapshot& before, const Snapshot& after, Encoding encoding);

}  // namespace dlg
