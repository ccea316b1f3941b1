#include <algorithm>

#include "tests/core/support/marked.hpp"

using namespace dlg;

TEST_CASE("the catalog has the compiler's 33 codes") {
  CHECK_EQ(std::ranges::count(all_rules(), Origin::compiler, &RuleInfo::origin), 33);
}

TEST_CASE("jumps") {
  check_codes("# A\n\n=> [Go](#a)⟦ and *more*⟧\n", {"DLG1003"});
  check_codes("# A\n\n=> [Go](#a) ⟦\nlater⟧\n", {"DLG1003"});
  check_codes("# A\n\n=> [Go](#a)\\\nlater\n", {});
  check_codes("⟦=>⟧ there, \\=> here\n", {"DLG1113"});
  check_codes("⟦=>⟧\n[Go](#a)\n", {"DLG1113"});
  check_codes("⟦`Wet?` => [Go](#nope)⟧\n", {"DLG2009"});
  check_codes("- `Wet?` ⟦=> [Go](#nope)⟧\n", {"DLG2009"});
  check_codes("⟦=> [Go](b.dialogue.md#END)⟧\n\n=> [End](#END)\n\n=> [Go]()\n", {"DLG2016"});
  check_codes("⟦=> [Go][g]⟧\n\n⟦[g]: #nope\n[h]: #END⟧\n\n[i]: x\n", {"DLG2009", "DLG1114"});
}

TEST_CASE("a definition may follow a rule") { check_codes("⟦***⟧\n⟦[g]: #END⟧\n=> [Go][g]\n", {"DLG1114", "DLG1114"}); }

TEST_CASE("code spans") {
  check_codes("Mira: ⟦`oops`⟧ `\"Gold\"` `(\"rain\")` `Pay(\"a\" ,\"b\")` ⟦`Pay( \"a\")`⟧\n", {"DLG1102", "DLG1102"});
  check_codes("[see ⟦`Nod()`⟧ `\"Gold\"`](a.png)\n", {"DLG1103"});
  check_codes("Mira: so ⟦`Wet?`⟧ it is\n\n⟦`Wet?`⟧\n\n`Wet?` fine\n", {"DLG1106", "DLG1106"});
  check_codes("`Gold?` You have ⟦`\"Gold\"`⟧, `\"Gold\"`.\n", {"DLG2018"});
  check_codes("`Gold?` Go => [`\"Gold\"`](#END)\n", {});
}

TEST_CASE("the parser's quirks do not show") {
  check_codes("a `` ⟦`x`⟧ ⟦`y`⟧\n", {"DLG1102", "DLG1102"});
  check_codes("a <!-- `x` -- `y` -->b\n", {});
}

TEST_CASE("ranges are exact on wrapped, lazy and tabbed lines") {
  check_codes("> a\n⟦`x`⟧\n>\t  ⟦`y`⟧\n", {"DLG1102", "DLG1102"});
  check_codes("-\ta &amp; \\* [b\n\tc](d\n\t\"t\") ⟦`x\n\ty`⟧\n", {"DLG1102"});
  check_codes("a\\|b ⟦`x`⟧\n⟦c|d\n-|-\ne⟧\n", {"DLG1102", "DLG1114"});
}

TEST_CASE("prefixes and speakers") {
  check_codes("⟦#calm ##loud: ⟧hi\n", {"DLG1101"});
  check_codes("⟦**Mira**:⟧ hi\n\n**Mira:** hi\n\n*so* it goes: on\n", {"DLG1107"});
  check_codes("Mira: a\n\n⟦@m: ⟧b\n\n⟦Mira @m: ⟧c\n", {"DLG2007", "DLG2003"});
  check_codes("Mira @m: a\n\n⟦Tobin @m: ⟧b\n\nTobin: c\n\n⟦Tobin @m: ⟧d\n", {"DLG2004", "DLG2003"});
  check_codes("Mira @m: a\n\n⟦Mira @x: ⟧b\n", {"DLG2005"});
  check_codes("@m ##default: a\n\nMira @m ##default: b\n\nTobin ⟦##default⟧: c ##default\n", {"DLG2006"});
  check_codes("Mira: a⟦##loud⟧ \\##soft ##a=\n", {"DLG2008"});
  check_codes("@m: a\n\n⟦Tobin @m: ⟧b\n", {"DLG2004"}, compiler_config("[[speakers]]\nname = 'Mira'\nid = 'm'\n"));
}

TEST_CASE("if blocks") {
  check_codes("> ⟦`else`⟧\n", {"DLG1108"});
  check_codes("> `if` `A?`\n>\n> ⟦`if`⟧ `B?`\n>\n> `else`\n>\n> ⟦`elseif`⟧ `C?`\n", {"DLG1109", "DLG1109"});
  check_codes("> `if` `A?`\n> ⟦Mira: hi⟧\n", {"DLG1110"});
  check_codes("> ⟦`if`⟧ then\n", {"DLG1111"});
  check_codes("> `if` `A?`\n>\n> `else` ⟦`B?`⟧\n", {"DLG1112"});
  check_codes("> Hi.\n>\n> ⟦`else`⟧\n", {"DLG1102"});
  check_codes("> <!-- note -->\n>\n> `if` `A?`\n>\n> ⟦# In⟧\n", {"DLG2015"});
}

TEST_CASE("scenes") {
  check_codes("# The Gate\n\n⟦the gate!\n---⟧\n", {"DLG2001"});
  check_codes("⟦# ?!⟧\n\n⟦#⟧\n", {"DLG2002", "DLG2002"});
  check_codes("> # ΟΔΟΣ İ\n\n=> [a](#οδοσ-İ)\n\n- a\n\n  ⟦# In⟧\n", {"DLG2015"});
}

TEST_CASE("ignored Markdown and spacing") {
  check_codes("---\ntitle: x\n---\n<!-- `x` -->\n\n⟦```\n`x`\n```⟧\n\n⟦***⟧\n", {"DLG1114", "DLG1114"});
  check_codes("a⟦<br>⟧b\n\n***\n", {"DLG1114"},
              compiler_config("[markdown.unmodeled]\nraw-html = 'ignore'\nthematic-break = 'keep'\n"));
  check_codes("Mira:   a⟦  ⟧b⟦ &#32;⟧c &nbsp;d\n\n`A()`  `B()`\n\n# a  b\n", {"DLG1116", "DLG1116"});
  check_codes("a  b =>\n", {}, compiler_config("[diagnostics]\ndisable = ['dlg1116', 'DLG1113']\n"));
}

TEST_CASE("lists") {
  check_codes("- `50%` a\n⟦- b⟧\n  more\n", {"DLG1104"});
  check_codes("- ⟦`-5%`⟧ a\n- ⟦`NaN%`⟧ b\n- ⟦`1" + repeat("0", 400) + "%`⟧ c\n- `1e2%` d\n",
              {"DLG1105", "DLG1105", "DLG1105"});
  check_codes("⟦- `0%`⟧ a\n", {"DLG2010"});
  check_codes("⟦- `30%`⟧ a\n- `30.%` b\n", {"DLG3003"});
  check_codes("- `50.25%` a\n- `50.25%` b\n", {});
  check_codes("- `Wet?` `30%` a\n- `30%` b\n", {});
  check_codes("⟦- `Wet?` `0%`⟧ a\n", {"DLG3004"});
  check_codes("⟦- `Nod()`⟧\n⟦- Mira:⟧\n- => [Go](#END)\n- > Hi.\n", {"DLG2017", "DLG2017"});
  check_codes("- `Luck%` a\n- ⟦`Luck?`⟧ `%` b\n", {"DLG2018"});
  check_codes("- `Gold?` a\n- => [Pay ⟦`\"Gold\"`⟧](#END)\n", {"DLG2018"});
  check_codes("- a\n  - b\n    - c\n      ⟦- d⟧\n        - e\n", {"DLG3002"});
}

TEST_CASE("line endings and a byte order mark change nothing") {
  check_codes("\xEF\xBB\xBF---\r\na: b\r\n---\r\n# A\r\r=> [a](#a)\r\n\r\n⟦=> [b](#b)⟧", {"DLG2009"});
}

TEST_CASE("messages give the names and numbers of the case") {
  const auto says = [](std::string_view text, std::string_view code, std::string_view words) {
    INFO(message_of(text, code));
    CHECK(message_of(text, code).find(words) != std::string::npos);
  };
  says("- `50%` a\n- `30%` b\n", "DLG3003",
       "add up to 80, not 100, so the game scales them: `50%` really has a chance of 62.5%");
  says("# The Ford\n\n=> [a](#The-Frod)\n", "DLG2009", "Did you mean #the-ford?");
  says("=> [a](#end)\n", "DLG2009", "Did you mean #END?");
  says("`Play( “x”, 3 )`\n", "DLG1102", "Did you mean `Play(\"x\", \"3\")`?");
  says("a `50%`\n", "DLG1102", "start of a list item");
  says("Mira @m: a\n\nTobin @m: b\n", "DLG2004", "@m already belongs to Mira");
}

TEST_CASE("a diagnostic points to the other place") {
  const Marked script("⟦# Gate⟧\n\n# Gate\n");
  CHECK(Script(script.text).diagnostics().at(0).related->range == script.ranges[0]);

  const Marked toml("[[speakers]]\nname = 'Mira'\nid = ⟦'m'⟧\n");
  const Related related = *Script("Tobin @m: a\n", compiler_config(toml.text)).diagnostics().at(0).related;
  CHECK(related.in_compiler_settings);
  CHECK(related.range == toml.ranges[0]);
}
