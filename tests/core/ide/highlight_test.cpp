#include "core/ide/highlight.hpp"

#include <array>

#include "tests/core/support/marked.hpp"

using namespace dlg;

namespace {

void check_tokens(std::string_view markup, std::string_view expected) {
  constexpr std::array types{"speaker", "tag", "keyword", "reserved", "key", "command", "number", "ignored"};
  constexpr std::array modifiers{"", ".declaration", ".auto", ".dynamic"};
  const Marked marked(markup);
  const Script script(marked.text);
  std::vector<Range> ranges;
  std::string found;
  for (const Token& token : tokens_in(script.snapshot(), {0, length(marked.text)}, Encoding::utf8)) {
    ranges.push_back(Range{0, token.length} + script.snapshot().offset(token.start, Encoding::utf8));
    found.append(found.empty() ? "" : " ")
        .append(types.at(static_cast<int>(token.type)))
        .append(modifiers.at(static_cast<int>(token.modifier)));
  }
  CHECK_EQ(mark(marked.text, ranges), markup);
  CHECK_EQ(found, expected);
}

}  // namespace

TEST_CASE("tokens include their marks") {
  check_tokens("⟦\"Old Tobin\"⟧ ⟦@t⟧ ⟦#a=\"b c\"⟧ ⟦##default⟧: *so ⟦`\"Gold\"`⟧* ⟦`Nod()`⟧\n\n⟦Zoë⟧:",
               "speaker.declaration speaker.declaration tag reserved key command speaker");
  check_tokens("> ⟦`if`⟧ ⟦`Wet?`⟧\n>\n> ⟦`Cold?`⟧ ⟦=>⟧ [End](⟦#END⟧)\n", "keyword key key keyword reserved");
  check_tokens("- ⟦`50%`⟧ a\n- ⟦`%`⟧ b\n- ⟦`Luck%`⟧ c\n- ⟦`-1%`⟧ `oops`\n", "number number.auto key.dynamic number");
}

TEST_CASE("a token stays within its line") {
  check_tokens("> ⟦```⟧\r\n> ⟦a⟧\r\n>\r\n> ⟦```⟧\r\n", "ignored ignored ignored");
}

TEST_CASE("a range has the tokens that touch it") {
  const Script script("A: a\n\nBee: b\n\nC: c\n");
  const std::vector<Token> tokens = tokens_in(script.snapshot(), {7, 12}, Encoding::utf16);
  REQUIRE_EQ(tokens.size(), 1);
  CHECK(tokens[0].start == Position{2, 0});
}
