#include <algorithm>

#include "core/check/lints/flow_lints.hpp"
#include "tests/core/support/flow_shape.hpp"
#include "tests/core/support/marked.hpp"
#include "tests/core/support/random_story.hpp"

using namespace dlg;

namespace {

std::string shape(std::string_view text) { return flow_shape(Script(text).snapshot()); }

void check_lint(Rule rule, std::string_view markup, const std::set<std::string, std::less<>>& entrances = {}) {
  const Marked script(markup);
  std::vector<Range> ranges;
  for (const Diagnostic& found : flow_lints(Script(script.text).snapshot(), entrances)) {
    if (found.rule == rule) {
      ranges.push_back(found.range);
    }
  }
  CHECK_EQ(mark(script.text, ranges), markup);
}

}  // namespace

TEST_CASE("play resumes after a list or an if block, even from an empty arm") {
  CHECK_EQ(shape("- `25%`\n- `%` b\n\nc\n"), " >0\ndraw 0.25 >1 0.75 >2\nline 0 >end\nline 0 >1");
  CHECK_EQ(shape("> `if` `A?`\n>\n> `elseif`\n>\n> a\n>\n> `else`\n>\n> b\n\nc\n"),
           " >0\nif k0? >1 >2\nline 0 >end\nline 0 >1");
}

TEST_CASE("a line's condition covers its commands and jumps") {
  CHECK_EQ(shape("# A\n\n`X?` a `Go()` `Y?` => [a](#a)\n"), " >0\nif k0? >1 >end\nline 1 >2\nif k1? >0 >end");
}

TEST_CASE("a jump to another script, to nowhere or inside emphasis is passed over") {
  CHECK_EQ(shape("=> [a](b.dialogue.md)\n\n=> [a](#nope)\n\n*=> [a](#END)*\n\nb\n"), " >0\nline 0 >1\nline 0 >end");
}

TEST_CASE("random stories have no error") {
  for (std::uint32_t seed = 0; seed < test_cases(30); ++seed) {
    Random random(seed);
    const std::string story = random_story(random);
    INFO(story);
    CHECK_EQ(std::ranges::count(Script(story).diagnostics(), Severity::error, &Diagnostic::severity), 0);
  }
}

TEST_CASE("unreachable") {
  check_lint(Rule::unreachable, "=> [c](#c)\n\n⟦a\n\nb⟧\n\n⟦# B\n\nb⟧\n\n# C\n\nc\n");
  check_lint(Rule::unreachable, "- => [a](#END)\n- => [b](#END)\n\n⟦after⟧\n");
  check_lint(Rule::unreachable, "- `A?` => [a](#END)\n\nafter\n\n- `Luck%` => [a](#END)\n\nafter\n");
  check_lint(Rule::unreachable, "=> [a](b.dialogue.md)\n\nafter\n");
  check_lint(Rule::unreachable, "=> [a](#END)\n\n# B\n\nb\n", {"b"});
}

TEST_CASE("endless-loop") {
  check_lint(Rule::endless_loop, "# A\n\n- => [a](#a)\n- on\n\n# B\n\n⟦=> [a](#a)⟧\n");
  check_lint(Rule::endless_loop, "# A\n\n`Done?` => [out](#END)\n\n=> [a](#a)\n");
  check_lint(Rule::endless_loop, "# A\n\n- => [out](b.dialogue.md)\n- stay\n\n=> [a](#a)\n");
}

TEST_CASE("falls-through") {
  const std::string choice = "- => [a](#good)\n- => [b](#bad)\n\n";
  check_lint(Rule::falls_through, choice + "⟦# Good⟧\n\nYay.\n\n## Feast\n\n# Bad\n");
  check_lint(Rule::falls_through, choice + "# Good\n\n=> [End](#END)\n\n# Bad\n");
  check_lint(Rule::falls_through, choice + "# Good\n\n=> [On](#bad)\n\n# Bad\n");
  check_lint(Rule::falls_through, choice + "# Good\n\n=> [On](two.dialogue.md)\n\n# Bad\n");
  check_lint(Rule::falls_through, "# Good\n\n" + choice + "- Wait.\n\n# Bad\n");
}

TEST_CASE("falls-through names the scene that lacks an end") {
  const Script script("- => [a](#good)\n- => [b](#bad)\n\n# Good\n\n# Feast\n\n# Bad\n");
  CHECK(flow_lints(script.snapshot(), {}).at(0).message().find("by way of “Feast”. Close “Feast”") !=
        std::string::npos);
}

TEST_CASE("foreign-jump") {
  for (const std::string line : {
           "⟦-> The Shop⟧",
           "⟦->the_shop⟧",
           "⟦--> the shop⟧",
           "⟦-> END⟧",
           "`Rich?` ⟦-> The Shop⟧",
           "- Go in ⟦-> The Shop⟧",
           "Maud: In you go. ⟦-> The Shop⟧",
           "> Maud: In you go\r\n> ⟦-> The Shop⟧",
           "⟦[[The Shop]]⟧",
           "- ⟦[[Go in|The Shop]]⟧",
           "You are cold. ⟦[[Go in->The Shop]]⟧  ",
           "⟦[[店]]⟧",
           "-> The Inn",
           "-> The Shop is shut.",
           "->",
           "[[]]",
           "[[|The Shop]]",
           "[[The Shop]] is shut.",
           "Sign: -> The Shop",
           "The sign says: -> The Shop",
           "Maud: Quay -> The Shop",
           "Maud: See [[The Shop]]",
           "\\-> The Shop",
           "\\[[The Shop]]",
           "`(\"a -> The Shop\")`",
           "*-> The Shop*",
           "=> [Go](#END) -> The Shop",
       }) {
    check_lint(Rule::foreign_jump, line + "\n\n# The Shop\n\n# 店\n");
  }
}

TEST_CASE("split-menu") {
  for (const char* script : {
           "- Ask.\n\n⟦Maud: No.⟧\n\n- Go.\n- Stay.\n",
           "- Pay.\n\n  Maud: Ta.\n\n- `Brave?` Ask.\n\n⟦Maud: No.\n\nShe spits.⟧\n\n- Go. => [End](#END)\n",
           "> `if` `A?`\n>\n> - Ask.\n>\n> ⟦Maud: No.⟧\n>\n> - Go.\n",
           "- Ask.\n- Beg.\n\nMaud: No.\n\n- Go.\n",
           "- Pay. => [End](#END)\n- Ask.\n\nMaud: No.\n\n- Go.\n- Stay.\n",
           "- Continue...\n\nMaud: No.\n\n- Go.\n- Stay.\n",
           "- Knock.\n\nNobody comes.\n\n- Knock.\n",
           "- Ask.\n\n  Maud: No.\n\nShe spits.\n\n- Go.\n",
           "- Ask.\n\na\n\nb\n\nc\n\nd\n\n- Go.\n",
           "- Ask.\n\nMaud: No.\n\n# Later\n\n- Go.\n",
           "- Ask.\n\nMaud: No.\n\n- `%` Rain.\n- `%` Sun.\n",
           "> - Ask.\n\nMaud: No.\n\n- Go.\n",
           "-\n\nMaud: No.\n",
       }) {
    check_lint(Rule::split_menu, script);
  }
}
