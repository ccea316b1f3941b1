// A script under edits always equals a fresh parse of its text.
//
// The input is the first text, and then edits. Each edit starts with the byte 0x01, two bytes for its place and one
// for how much it removes; the rest is what it inserts.

#include <algorithm>
#include <string>
#include <vector>

#include "core/check/script.hpp"
#include "core/ide/highlight.hpp"
#include "core/ide/hover/hover.hpp"
#include "core/ide/odds/annotations.hpp"
#include "core/text/unicode.hpp"
#include "tests/core/support/same_as_fresh.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using namespace dlg;
using fuzz::require;

constexpr std::size_t max_edits = 12;

// Takes the text up to the next edit. Front ends refuse stray bytes, so those are left out.
std::string take_text(std::string_view& input) {
  std::string text;
  while (!input.empty() && input.front() != '\x01') {
    const Character character = first_character(input);
    text += input.substr(0, character.valid ? character.size : 0);
    input.remove_prefix(character.size);
  }
  return text;
}

Offset boundary(std::string_view text, std::size_t offset) {
  return offset < text.size() ? character_start(text, static_cast<Offset>(offset)) : length(text);
}

// As they go over the wire, where a start is relative to the one before.
std::vector<Token> relative(std::vector<Token> tokens, Position previous = {}) {
  for (Token& token : tokens) {
    const Position start = token.start;
    token.start = {start.line - previous.line, start.column - (start.line == previous.line ? previous.column : 0)};
    previous = start;
  }
  return tokens;
}

void check_token_change(const Snapshot& before, const Snapshot& after) {
  constexpr Encoding encoding = Encoding::utf16;
  std::vector<Token> tokens = relative(tokens_in(before, {0, before.size()}, encoding));
  if (const std::optional<TokenChange> change = token_change(before, after, encoding)) {
    require(change->first + change->removed <= tokens.size(), "a token change leaves the old list");
    const std::vector<Token> inserted = relative(change->inserted, change->previous_start);
    const auto first = tokens.begin() + change->first;
    tokens.insert(tokens.erase(first, first + change->removed), inserted.begin(), inserted.end());
  }
  require(tokens == relative(tokens_in(after, {0, after.size()}, encoding)), "a token change gives the wrong list");
}

void check_answers(const Script& script, std::string_view text) {
  const Range whole{0, length(text)};
  for (const Diagnostic& diagnostic : script.diagnostics()) {
    require(diagnostic.range.begin <= diagnostic.range.end && whole.contains(diagnostic.range),
            "a range leaves the text");
    require(!first_invalid_byte(diagnostic.message()), "a message is not UTF-8");
    require(diagnostic.rule != Rule::unreadable_paragraph, "the reader lost its place in a paragraph");
  }
  for (const InlayHint& hint : inlay_hints(script.snapshot(), whole)) {
    require(hover_at(script.snapshot(), hint.offset - 1, MarkupKind::markdown).has_value(), "a weight has no hover");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view input = fuzz::as_text(data, size);
  std::string text = take_text(input);
  Script script(text);
  for (std::size_t edits = 0; edits < max_edits && input.size() >= 4; ++edits) {
    const auto byte = [&](std::size_t index) { return std::size_t{static_cast<unsigned char>(input[index])}; };
    const Offset begin = boundary(text, (byte(1) << 8 | byte(2)) % (text.size() + 1));
    const Range range{begin, boundary(text, begin + byte(3) % 32)};
    const bool as_whole_text = byte(3) >= 224;
    input.remove_prefix(4);
    const std::string inserted = take_text(input);

    const Snapshot before = script.snapshot();
    text.replace(range.begin, range.size(), inserted);
    if (as_whole_text) {
      script.replace(text);
    } else {
      script.edit(range, inserted);
    }
    require(script.snapshot().text() == text, "the text is not the editor's");
    const std::string difference = difference_from_fresh(script);
    require(difference.empty(), difference);
    check_token_change(before, script.snapshot());
  }
  check_answers(script, text);
  return 0;
}
