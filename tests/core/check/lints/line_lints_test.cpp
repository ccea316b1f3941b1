#include "tests/core/check/lints/lint_checks.hpp"

TEST_CASE("link-without-arrow") {
  check_lint("link-without-arrow",
             {"⟦[The ford](#the-ford)⟧", "- Mara: Go. ⟦[On](b.dialogue.md)⟧ #tag", "⟦-> [Go](#a)⟧",
              "Run ⟦→ [Go](#a)⟧ now", "⟦= > [Go](#END)⟧", "⟦=> [Go]()⟧", "⟦=> [Go](#)⟧"});
  check_quiet({"See [the ford](#the-ford) for more.", "Visit [us](https://example.org/#a)", "![Map](#a)",
               "[Map](map.png)", "\\=> [Go](#a)", "=>\n[Go](#a)", "=> [Go](#END)", "# [Back](#a)", "a -> b"});
  check_fix("# A\n\n- [Go](#a)", "# A\n\n- => [Go](#a)");
  check_fix("# A\n\nRun-->[Go](#a)", "# A\n\nRun => [Go](#a)");
  check_fix("# The ford\n\n[Go](#the-frod)", "# The ford\n\n=> [Go](#the-ford)");
  check_fix("# The ford\n\n=> [The ford]()", "# The ford\n\n=> [The ford](#the-ford)");
  check_fix("=> [Go]()", "=> [Go](#END)");
  CHECK_EQ(count_fixes("[Go](#nowhere)"), 0);
}

TEST_CASE("styled-jump") {
  check_lint("styled-jump", {"*⟦=> [Go](#END)⟧*", "~~a **⟦`Wet?` => [Go](#END)⟧**~~"});
  check_quiet({"=> [*Go*](#END)", "*Run!* => [Go](#END)"});
  check_fix("*=> [Go](#END)*", "=> [*Go*](#END)", Sure::yes);
  check_fix("**_=> [Go](#END)_**", "=> [**_Go_**](#END)", Sure::yes);
  check_fix("*=> [](#END)*", "=> [](#END)", Sure::yes);
  check_fix("Mara: *Run! => [Go](#END)*", "Mara: *Run!* => [*Go*](#END)");
}

TEST_CASE("open-bracket") {
  check_lint("open-bracket",
             {"Mara: Oh no :⟦[⟧ Run!", "a ⟦[⟧b [c] *d ⟦[⟧*", "a ⟦[⟧ => [Go](#END)", "a ⟦[⟧b\\]", "a ⟦[⟧b\n\nc]"});
  check_quiet({"a [aside] b", "a [*long*\naside] b", "a [b\\\nc]", "a \\[ b", "a &#91; b", "a `\"[\"` b", "a ] b",
               "a <!-- [ --> b", "a <b c='['> d", "```\n[\n```", "Mara #a=\"[\": b"});
  check_fix("Mara: Oh no :[ Run!", "Mara: Oh no :\\[ Run!", Sure::yes);
  check_fix("a [b", "a \\[b");
}

TEST_CASE("logic-in-key") {
  for (const std::string key :
       {"!HasCoin", "Gold > 5", "if Rich", "not Rich", "A && B", "Mood=sad", "HasKey and not Tired"}) {
    check_lint("logic-in-key", {"⟦`" + key + "?`⟧ a", "> `if` ⟦`" + key + "?`⟧\n>\n> a"});
  }
  check_lint("logic-in-key", {"- ⟦`Luck * 2%`⟧ a\n- `%` b"});
  check_quiet({"`Hero.IsBrave?` a", "`door is open?` a", "`\"Gold > 5\"?` a", "`Notable?` a", "`iffy?` a",
               "`not yet met?` a", "`bread and butter?` a", "`hero->brave?` a", "`Есть ключ?` a",
               "- `good-luck%` a\n- `%` b"});
  CHECK_EQ(count_fixes("`!HasCoin?` a"), 0);
}

TEST_CASE("comment-hides-line") {
  check_lint("comment-hides-line", {"<!-- softly --> ⟦Ilse: Stay.⟧", "- <!-- a\n  b --><!-- c -->⟦Go.⟧"});
  check_quiet(
      {"<!-- a -->  \nIlse: Stay.", "Ilse: <!-- softly --> Stay.", "<!-- a --> <!-- b -->", "<!-- a --> b -->"});
  check_fix("<!-- softly --> Ilse: Stay.\n", "<!-- softly -->\nIlse: Stay.\n", Sure::yes);
  check_fix("> <!-- a --> Stay.\n> Mara: No.", "> <!-- a -->\n> Stay.\n>\n> Mara: No.");
  check_fix("- <!-- a --> Stay.\n- Go.", "- <!-- a -->\n  Stay.\n- Go.");
}
