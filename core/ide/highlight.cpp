#include "core/ide/highlight.hpp"

#include <algorithm>

namespace dlg {
namespace {

// The tokens numbered `first` up to `last`.
std::vector<Token> tokens_numbered(const Snapshot& snapshot, std::size_t first, std::size_t last, Encoding encoding) {
  std::vector<Token> tokens;
  tokens.reserve(last - first);
  std::vector<ChunkToken> found;
  for (auto cursor = snapshot.chunks.seek(&Totals::tokens, first); tokens.size() < last - first; ++cursor) {
    find_tokens(*(*cursor).chunk, found);
    if (found.empty()) {
      continue;
    }
    LineMap lines((*cursor).chunk->text(), encoding);
    for (std::size_t i = first + tokens.size() - cursor.before().tokens;
         i < found.size() && tokens.size() < last - first; ++i) {
      const auto [begin, end] = lines.positions(found[i].range);
      tokens.push_back({{cursor.before().line_endings + begin.line, begin.column},
                        end.column - begin.column,
                        found[i].type,
                        found[i].modifier});
    }
  }
  return tokens;
}

// How many tokens have that side of them before the offset.
std::size_t count_before(const Snapshot& snapshot, Offset offset, Offset Range::* side) {
  const auto cursor = snapshot.chunks.at_offset(offset);
  std::vector<ChunkToken> found;
  find_tokens(*(*cursor).chunk, found);
  const auto is_before = [&](const ChunkToken& token) { return (*cursor).offset + token.range.*side < offset; };
  return cursor.before().tokens + (std::ranges::partition_point(found, is_before) - found.begin());
}

// Whether two tokens are written alike after their own predecessors.
bool same_step(const Token& a, Position before_a, const Token& b, Position before_b) {
  const auto step = [](Token token, Position before) {
    token.start.column -= token.start.line == before.line ? before.column : 0;
    token.start.line -= before.line;
    return token;
  };
  return step(a, before_a) == step(b, before_b);
}

}  // namespace

std::vector<Token> tokens_in(const Snapshot& snapshot, Range range, Encoding encoding) {
  return tokens_numbered(snapshot, count_before(snapshot, range.begin, &Range::end),
                         count_before(snapshot, range.end, &Range::begin), encoding);
}

std::optional<TokenChange> token_change(const Snapshot& before, const Snapshot& after, Encoding encoding) {
  const std::size_t old_count = before.chunks.totals().tokens;
  const std::size_t new_count = after.chunks.totals().tokens;
  const std::size_t first = before.chunks.shared_start(after.chunks).tokens;
  std::size_t kept =
      std::min<std::size_t>(before.chunks.shared_end(after.chunks).tokens, std::min(old_count, new_count) - first);
  // The first token of the shared end is written relative to one that may have moved.
  kept -= kept > 0 ? 1 : 0;
  const std::vector<Token> old_tokens = tokens_numbered(before, first, old_count - kept, encoding);
  const std::vector<Token> new_tokens = tokens_numbered(after, first, new_count - kept, encoding);

  const Position origin = first > 0 ? tokens_numbered(after, first - 1, first, encoding).front().start : Position{};
  const auto previous = [&](const std::vector<Token>& tokens, std::size_t i) {
    return i > 0 ? tokens[i - 1].start : origin;
  };
  const auto same = [&](std::size_t i, std::size_t j) {
    return same_step(old_tokens[i], previous(old_tokens, i), new_tokens[j], previous(new_tokens, j));
  };
  std::size_t start = 0;
  std::size_t old_end = old_tokens.size();
  std::size_t new_end = new_tokens.size();
  while (start < std::min(old_end, new_end) && same(start, start)) {
    ++start;
  }
  while (start < std::min(old_end, new_end) && same(old_end - 1, new_end - 1)) {
    --old_end;
    --new_end;
  }
  if (start == old_end && start == new_end) {
    return std::nullopt;
  }
  return TokenChange{first + start,
                     old_end - start,
                     previous(new_tokens, start),
                     {new_tokens.begin() + start, new_tokens.begin() + new_end}};
}

}  // namespace dlg
