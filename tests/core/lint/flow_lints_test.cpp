#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

// Asserts that in each script, the lints of that rule lie at the marked ranges.
void check_lints(Rule rule, const Scripts& markups, const std::string& settings) {
  Scripts scripts;
  for (const auto& [name, markup] : markups) {
    scripts[name] = Marked(markup).text;
  }
  const World world = world_of(scripts, settings);
  for (const auto& [name, markup] : markups) {
    std::vector<Range> ranges;
    for (const Diagnostic& found : background_lints(world, game_path(name))) {
      if (found.rule == rule) {
        ranges.push_back(found.range);
      }
    }
    CHECK_EQ(mark(scripts[name], ranges), markup);
  }
}

void check_lint(Rule rule, const std::string& markup, const std::string& settings = "") {
  check_lints(rule, {{first_name, markup}}, settings);
}

}  // namespace

TEST_CASE("unreachable") {
  check_lint(Rule::unreachable, "=> [c](#c)\n\n⟦a\n\nb⟧\n\n⟦# B\n\nb⟧\n\n# C\n\nc\n");
  check_lint(Rule::unreachable, "- => [a](#END)\n- => [b](#END)\n\n⟦after⟧\n");
  check_lint(Rule::unreachable, "- `A?` => [a](#END)\n\nafter\n\n- `Luck%` => [a](#END)\n\nafter\n");
  check_lint(Rule::unreachable, "=> [a](b.dialogue.md)\n\nafter\n");
  check_lints(Rule::unreachable,
              {{first_name, "=> [a](#END)\n\n# B\n\nb\n"}, {"b.dialogue.md", "=> [b](a.dialogue.md#b)\n"}}, "");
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
  const World world = world_of("- => [a](#good)\n- => [b](#bad)\n\n# Good\n\n# Feast\n\n# Bad\n");
  CHECK(background_lints(world).at(0).message().find("by way of “Feast”. Close “Feast”") != std::string::npos);
}

TEST_CASE("falls-through is silent where the game closes the way on") {
  const std::string game =
      "[variables]\nsure = { type = 'yesno', start = true }\n[commands]\nDoubt = 'set sure = chance(50)'\n";
  const std::string choice = "- => [a](#good)\n- => [b](#bad)\n\n";
  const std::string rest = "\n\n`sure?` => [End](#END)\n\n# Bad\n";
  check_lint(Rule::falls_through, choice + "# Good" + rest, game);
  check_lint(Rule::falls_through, choice + "⟦# Good⟧\n\n`Doubt()`" + rest, game);
  check_lint(Rule::falls_through, choice + "⟦# Good⟧\n\n`Undescribed()`" + rest, game);
  check_lint(Rule::falls_through,
             choice + "# Good\n\n`sure?` => [On](#last)\n\n⟦# Fair⟧\n\nOn.\n\n# Bad\n\n=> [End](#END)\n\n" +
                 "# Last\n\n- => [a](#fair)\n- => [b](#bad)\n",
             game);
}

TEST_CASE("with a named start, flow lints cross scripts") {
  check_lints(Rule::unreachable,
              {{first_name, "=> [On](b.dialogue.md#in)\n\n⟦after⟧\n"},
               {"b.dialogue.md", "⟦# Out\n\na⟧\n\n# In\n\nb\n"},
               {"stray.dialogue.md", "⟦# Draft⟧\n\n=> [On](b.dialogue.md#out)\n"}},
              named_start);
  check_lints(Rule::endless_loop,
              {{first_name, "# A\n\n=> [On](b.dialogue.md)\n"}, {"b.dialogue.md", "⟦=> [Back](a.dialogue.md#a)⟧\n"}},
              named_start);
  check_lints(Rule::falls_through,
              {{first_name, "- => [a](b.dialogue.md#good)\n- => [b](b.dialogue.md#bad)\n"},
               {"b.dialogue.md", "⟦# Good⟧\n\nYay.\n\n# Bad\n"}},
              named_start);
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
