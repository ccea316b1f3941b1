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

namespace {

void says(std::string_view text, std::string_view code, std::string_view words) {
  INFO(text, " gives ", message_of(text, code));
  CHECK(message_of(text, code).find(words) != std::string::npos);
}

}  // namespace

TEST_CASE("a mistyped marker is told how it is written") {
  for (const char* text : {"> if `Lit?`", "> `if Lit?`", "> If `Lit?`:", "> `IF` `Lit?`", "> if `Lit?` Hi."}) {
    says(text, "DLG1106", "Write the marker as `if` `Lit?`");
  }
  for (const char* marker : {"`else if` `B?`", "else if `B?`", "else `if` `B?`", "`elif B?`", "a\n> `elsif` `B?`"}) {
    says(std::string("> `if` `A?`\n>\n> ") + marker, "DLG1106", "Write the marker as `elseif` `B?`");
  }
  says("> `else if` `B?`", "DLG1102", "Write the marker as `elseif` `B?`");
  says("> `if` `A?`\n>\n> `End If`", "DLG1102", "Remove it: an if block ends by itself");
  says("`if` `Lit?`\n\nHi.", "DLG1102", "write > `if` `Lit?`");
  says("if `Lit?` Hi.", "DLG1106", "write `Lit?` with no “if”");
  says("> Hi.\n>\n> `if` `Lit?`", "DLG1106", "in a quote that opens with `if`");
  says("> If `Name` comes, run.", "DLG1102", "`\"Name\"` to show a value");
  says("> If you like `Lit?`", "DLG1106", "Put it at the start");
  says("> `iffy?`", "DLG1106", "Put it at the start");
}

TEST_CASE("a mark belongs inside the backticks, unless it is the sentence's") {
  says("- `50`% a", "DLG1102", "Did you mean `50%`");
  says("- `A?` `50` a", "DLG1102", "Did you mean `50%`");
  says("`Lit`? Maud: Hi.", "DLG1102", "Did you mean `Lit?`");
  says("Go `Lit`? => [a](#END)", "DLG1102", "Did you mean `Lit?`");
  says("Is that you, `Name`?", "DLG1102", "to show a value");
  says("`50` men.", "DLG1102", "remove the backticks");
  says("`A?` `B?` Maud: Hi.", "DLG1106", "only one condition");
}

TEST_CASE("a broken jump is told its cause") {
  says("=> The Shop", "DLG1113", "Write => [The Shop](#the-shop) if that is a scene");
  says("=> END", "DLG1113", "=> [END](#END)");
  says("=> #the-shop", "DLG1113", "needs a label in [ ] and then its target in ( ). Write => [Label](#the-shop).");
  says("=> [The Shop]", "DLG1113", "needs its target after it, in ( ). Write => [The Shop](#the-shop).");
  says("=> [Shop](#The Shop)", "DLG1113", "A space in the target breaks the link. Write => [Shop](#the-shop).");
  says("=> [Go](act 2.dialogue.md#x)", "DLG1113", "Write => [Go](<act 2.dialogue.md#x>).");
  says("=> [Shop] (#the-shop)", "DLG1113", "The space between ] and (");
  says("=> (Shop)[#the-shop]", "DLG1113", "The label comes first");
  says("=> [Shop](#the-shop", "DLG1113", "closing )");
  says("=> [Shop][#the-shop]", "DLG1113", "The target goes in ( )");
  says("=> to [Shop](#END)", "DLG1113", "Only spaces may stand between");
  says("a =>", "DLG1113", "text. Write => [Label](#scene), or \\=>");
}

TEST_CASE("messages give the names and numbers of the case") {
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
