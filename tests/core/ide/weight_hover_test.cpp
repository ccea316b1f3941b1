#include "tests/core/support/hover.hpp"

TEST_CASE("an explicit weight leads with its chance, and shows the whole draw") {
  const std::string_view script = "- `‸50%` Guard: Halt!\n- `30%` Guard: Oh, it's you\n";
  CHECK_EQ(hover(script, dlg::MarkupKind::plain),
           "62.5% chance (5 in 8)\n\n"
           "|    | Option              | Weight |  Odds |         |\n"
           "| -- | ------------------- | ------ | ----- | ------- |\n"
           "| ▶  | Guard: Halt!        |     50 | 62.5% | ██████▎ |\n"
           "|    | Guard: Oh, it's you |     30 | 37.5% | ███▊    |\n\n"
           "The weights total 80, so they are scaled to 100.");
  check_has(hover(script), {"**62.5%** chance", "| :- | :------------------ | -----: | ----: | :------ |"});
  CHECK_EQ(hover("- `50%` so‸me words\n"), "");
}

TEST_CASE("an auto weight says what it came to, and why") {
  check_has(hover("- `40%` a\n- `‸%` b\n- `%` c\n"), {"**30%**", "comes to 30: 2 autos share the 60"});
  check_has(hover("- `100%` a\n- `‸%` b\n"), {"**0%**", "leaves nothing"});
  check_has(hover("- `40%` a\n- `‸-1%` b\n"), {"**60%**", "not valid"});
}

TEST_CASE("conditions get a column for each case, or the extremes") {
  check_has(hover("- `Wet?` `40%` a\n- `10%` b\n- `‸%` c\n"), {"**50%**", "If not Wet", "50% |", "90% |"});
  check_has(hover("- `A?` `‸5%` a\n- `B?` `5%` b\n"), {"not A, not B", "nothing can be drawn"});
  check_has(hover("- `A?` `10%` a\n- `B?` `10%` b\n- `C?` `10%` c\n- `‸10%` d\n"),
            {"All true", "All false", "25% to 100%", "0% to 50%"});
}

TEST_CASE("a chance names conditions only if they change it") {
  CHECK(hover("- `‸50%` a\n- `Wet?` `20%` b\n- `%` c\n").starts_with("**50%** chance (1 in 2)\n"));
  check_has(hover("- `50%` a\n- `Wet?` `‸20%` b\n- `%` c\n"), {"(1 in 5), when `Wet` is true"});
  check_has(hover("- `50%` a\n- `Wet?` `20%` b\n- `‸%` c\n"), {"(3 in 10), when `Wet` is true"});
}

TEST_CASE("a dynamic weight gets a formula, and no invented figure") {
  check_has(hover("- `‸Luck%` a\n- `50%` b\n"), {"depends on `Luck`", "`Luck ÷ (Luck + 50)`", "Luck = 10", "16.7%"});
  check_has(hover("- `Luck%` a\n- `20%` b\n- `‸%` c\n"), {"`max(0, 100 − (Luck + 20)) ÷ 100`"});
  check_has(hover("- `‸A%` a\n- `B%` b\n- `A%` c\n- `C%` d\n- `D%` e\n- `E%` f\n- `F%` g\n"),
            {"depends on `A`, `B`, `C`, `D` and 2 more,"});
}

TEST_CASE("a nested draw gives the chance from the outermost one") {
  check_has(hover("- `40%` a\n  - `‸50%` b\n  - `%` c\n- `%` d\n"),
            {"**50%**", "reached 40% of the time, and this option **20%**."});
  check_has(hover("- `Luck%` a\n  - `‸50%` b\n  - `%` c\n- `%` d\n"), {"depend on the game"});
}

TEST_CASE("a zero total, a tiny chance and a long list") {
  check_has(hover("- `‸0%` a\n- `0%` b\n"), {"nothing can be drawn"});
  check_has(hover("- `‸0.04%` a\n- `%` b\n"), {"**0.04%** chance (1 in 2,500)"});
  check_has(hover(repeat("- `%` a\n", 50) + "- `‸%` here\n" + repeat("- `%` a\n", 49)),
            {"… 45 more", "▶  | here", "… 44 more"});
  check_has(hover("- `‸%` here\n", dlg::MarkupKind::drawn), {"|\u2800 here"});
}

TEST_CASE("a writer's words stay text") {
  check_has(hover("- `‸%` a | \\*b\\* \\[c](d) \\<i> &amp;amp;\n"), {R"(a \| \*b\* \[c\](d) \<i> \&amp;)"});
}
