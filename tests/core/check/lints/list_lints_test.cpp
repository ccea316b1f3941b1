#include "tests/core/check/lints/lint_checks.hpp"

TEST_CASE("weight-without-backticks") {
  check_lint("weight-without-backticks", {"⟦- 70% Sun.⟧\n- 30% Rain.", "- a\n  ⟦- `Wet?` 12,5 % b⟧\n  - % c"});
  check_quiet({"- 70% Sun.\n- Rain.", "- 100% Sure.", "- 50% of the loot\n- 70% of the loot", "- 10% off\n- 20% off",
               "- `50%` 70% a\n- `50%` 30% b", "- Mara: 70% a\n- Mara: 30% b", "- 70%ish\n- 30%ish"});
  check_fix("- 70% Sun.\n- `Wet?`12,5 % Rain.\n- % Fog.", "- `70%` Sun.\n- `Wet?` `12.5%` Rain.\n- `%` Fog.");
  CHECK_EQ(count_fixes("- 0% a\n- 0% b"), 0);
}

TEST_CASE("weight-not-a-number") {
  const auto draw = [](const std::string& weight) { return "- `" + weight + "%` a\n- `%` b\n"; };
  check_lint("weight-not-a-number", {"- ⟦`12,5%`⟧ a\n- ⟦`10-20%`⟧ b\n- ⟦`½%`⟧ c"});
  for (const std::string key : {"Luck", "\"50\"", "2d6", "O2", "Level2", "12.5", "運"}) {
    check_quiet({draw(key)});
  }
  for (const auto& [slip, number] : {std::pair{"12,5", "12.5"}, {"５０", "50"}, {"٢٥", "25"}}) {
    check_fix(draw(slip), draw(number), Sure::yes);
  }
  for (const auto& [slip, number] :
       {std::pair{"1/3", "33.33"}, {"5O", "50"}, {"l0", "10"}, {"50%", "50"}, {"1e1", "10"}}) {
    check_fix(draw(slip), draw(number));
  }
  check_fix(draw("1,250"), draw("1.250"), Sure::no, 1);
  CHECK_EQ(count_fixes(draw("1/0")), 0);
}

TEST_CASE("option-never-drawn") {
  check_lint("option-never-drawn",
             {"- `60%` a\n- `40%` b\n- ⟦`%`⟧ c", "- a\n  - `120%` b\n  - `Luck%` c\n  - `Wet?` ⟦`%`⟧ d",
              "- `Wet?` `60%` a\n- `40%` b\n- `Wet?` ⟦`%`⟧ c\n- `%` d"});
  check_quiet({"- `60%` a\n- `40%` b\n- `0%` c", "- `Wet?` `60%` a\n- `40%` b\n- `%` c", "- `99.9%` a\n- `%` b",
               "- `Luck%` a\n- `%` b", "- `100%` a\n- b"});
  check_fix("- `60%` a\n- `40%` b\n- `%` c", "- `40%` a\n- `26.67%` b\n- `%` c");
  check_fix("- `60%` a\n- `40%` b\n- `%` c", "- `60%` a\n- `40%` b\n- `0%` c", Sure::no, 1);
}

TEST_CASE("merged-lists") {
  check_lint("merged-lists",
             {"- `50%` a\n- `50%` b\n\n⟦- `70%`⟧ c\n- `30%` d", "- `%` a\n- `%` b\n\n⟦- `%`⟧ c\n- `%` d\n\n",
              "> - `1%` a\n> - `1%` b\n>\n> ⟦- `2%`⟧ c\n> - `1%` d"});
  check_quiet({"- `%` a\n\n- `%` b\n\n- `%` c\n\n- `%` d", "- `25%` a\n- `25%` b\n\n- `25%` c\n- `25%` d",
               "- `%` a\n- `%` b\n\n- `%` c", "- a\n- b\n\n- c\n- d", "- `%` a\n- `%` b\n\n  more\n\n- `%` c\n- `%` d",
               "- `%` a\n- `%` b\n\n* `%` c\n* `%` d"});
  check_fix("- `%` a\n- `%` b\n\n- `%` c\n- `%` d", "- `%` a\n- `%` b\n\n<!-- another draw -->\n\n- `%` c\n- `%` d");
  check_fix("> - x\n>   - `%` a\n>   - `%` b\n>\n>   - `%` c\n>   - `%` d",
            "> - x\n>   - `%` a\n>   - `%` b\n>\n>   <!-- another draw -->\n>\n>   - `%` c\n>   - `%` d");
}

TEST_CASE("steps-as-menu") {
  check_lint("steps-as-menu",
             {"- Ask.\n  ⟦- Mara: North.⟧\n  - => [Go](#END)", "- Pay.\n  ⟦- `Pay()` Done.⟧\n  - => [Go](#END)",
              "- Push.\n  ⟦- The door opens.⟧\n  - => [Go](#END)"});
  check_quiet({"- Mara: North.\n- => [Go](#END)", "- Ask.\n  - => [A](#END)\n  - => [B](#END)",
               "- Talk.\n  - Ask about the road.\n  - => [Leave](#END)", "- Ask.\n  - Mara: Yes.\n  - Mara: No.",
               "- Ask.\n  - `%` Mara: North.\n  - `%` => [Go](#END)", "- Ask.\n  - Mara: North.\n  - Go. => [Go](#END)",
               "- Ask.\n  - Mara: Yes.\n\n    Tobin: Good.\n  - => [Go](#END)"});
  check_fix("- Ask.\n    - Mara: North.\n    - => [Go](#END)\n- Wait.",
            "- Ask.\n\n  Mara: North.\n\n  => [Go](#END)\n- Wait.");
  check_fix("> 1. Ask.\n>\n>    - Mara: North.\n>    - => [Go](#END)",
            "> 1. Ask.\n>\n>    Mara: North.\n>\n>    => [Go](#END)");
}
