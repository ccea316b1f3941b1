#pragma once

#include <vector>

#include "core/syntax/chunk.hpp"

namespace dlg {

enum class TokenType : std::uint8_t { speaker, tag, keyword, reserved, key, command, number, ignored };

enum class TokenModifier : std::uint8_t {
  none,
  declaration,  // a name and an id that a prefix joins
  automatic,    // an auto weight
  dynamic,      // a weight that the game supplies
  line_id,      // what a reader can ignore is a line's id
};

struct ChunkToken {
  Range range;
  TokenType type = TokenType::keyword;
  TokenModifier modifier = TokenModifier::none;
};

// Replaces `tokens` with the chunk's: in order, none empty, none overlapping, and each within one line.
void find_tokens(const Chunk& chunk, std::vector<ChunkToken>& tokens);

}  // namespace dlg
